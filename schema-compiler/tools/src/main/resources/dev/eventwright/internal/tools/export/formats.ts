function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}

function isDate(text: string): boolean {
  const date = new Date(`${text}T00:00:00Z`);
  return /^\d{4}-\d\d-\d\d$/.test(text) && date.getUTCDate() === Number(text.slice(8));
}

function isTime(text: string): boolean {
  const parts = /^([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.\d+)?(?:z|([+-])([01]\d|2[0-3]):([0-5]\d))$/i.exec(text);
  if (parts === null) return false;
  const minutes = (at: number) => Number(parts[at] ?? 0) * 60 + Number(parts[at + 1] ?? 0);
  // A leap second is only ever the last second of a UTC day.
  return parts[3] !== "60" || (minutes(1) + 1 + (parts[4] === "-" ? 1 : -1) * minutes(5)) % 1440 === 0;
}

function isDateTime(text: string): boolean {
  return isDate(text.slice(0, 10)) && /^.{10}t/i.test(text) && isTime(text.slice(11));
}

function isDuration(text: string): boolean {
  const date = "(?:\\d+Y(?:\\d+M(?:\\d+D)?)?|\\d+M(?:\\d+D)?|\\d+D)";
  const time = "T(?:\\d+H(?:\\d+M(?:\\d+S)?)?|\\d+M(?:\\d+S)?|\\d+S)";
  return new RegExp(`^P(?:${date}(?:${time})?|${time}|\\d+W)$`).test(text);
}

function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[A-Za-z0-9+/]*(?:[AQgw]==|[AEIMQUYcgkosw048]=)?$/.test(text);
}

function isIpv4(text: string): boolean {
  const parts = text.split(".");
  return parts.length === 4 && parts.every((part) => /^(?:0|[1-9]\d{0,2})$/.test(part) && Number(part) < 256);
}

function isIpv6(text: string): boolean {
  const last = text.lastIndexOf(":") + 1;
  const halves = (isIpv4(text.slice(last)) ? `${text.slice(0, last)}0:0` : text).split("::");
  const groups = halves.flatMap((half) => (half === "" ? [] : half.split(":")));
  const fits = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return fits && groups.every((group) => /^[0-9a-f]{1,4}$/i.test(group));
}

function isHostname(text: string): boolean {
  return text.length <= 253 && text.split(".").every((label) => /^(?!-)[a-z0-9-]{0,62}[a-z0-9]$/i.test(label));
}

/** Checks the length and the kinds of character, and not IDNA's rules of context. */
function isIdnHostname(text: string): boolean {
  const unicode = new RegExp("[\\p{L}\\p{M}\\p{Nd}\\xb7\\u0375\\u05f3\\u05f4\\u06fd\\u06fe\\u0f0b\\u200c\\u200d\\u3007\\u30fb]", "gu");
  return isHostname(text.replace(/[\u3002\uff0e\uff61]/g, ".").replace(unicode, "a"));
}

function isMailbox(text: string, isDomain: (domain: string) => boolean): boolean {
  const at = text.lastIndexOf("@");
  const local = text.slice(0, Math.max(at, 0));
  const domain = text.slice(at + 1);
  const atoms = local.split(".").every((atom) => /^[\w!#$%&'*+/=?^`{|}~\x80-\uffff-]+$/.test(atom));
  if (!atoms && !/^"(?:[ !#-[\]-~\x80-\uffff]|\\[ -~])*"$/.test(local)) return false;
  if (!/^\[.*\]$/.test(domain)) return isDomain(domain);
  return /^\[ipv6:/i.test(domain) ? isIpv6(domain.slice(6, -1)) : isIpv4(domain.slice(1, -1));
}

function isPrintableAscii(text: string): boolean {
  return /^[ -~]*$/.test(text);
}

function isEmail(text: string): boolean {
  return isPrintableAscii(text) && isMailbox(text, isHostname);
}

function isIdnEmail(text: string): boolean {
  return isMailbox(text, isIdnHostname);
}

function isUriReference(text: string): boolean {
  const parts = /^([a-z][a-z0-9+.-]*:)?(?:\/\/([^/?#]*))?([^#]*)#?(.*)$/i.exec(text);
  if (parts === null || /%(?![0-9a-f]{2})/i.test(text)) return false;
  const [, scheme, authority, path = "", fragment = ""] = parts;
  if (!/^[\w.~!$&'()*+,;=%:@/?-]*$/.test(path + fragment)) return false;
  if (authority === undefined) return scheme !== undefined || !/^[^/?]*:/.test(path);
  const host = /^(?:[\w.~!$&'()*+,;=%:-]*@)?(?:\[([^\]]*)\]|[\w.~!$&'()*+,;=%-]*)(?::\d*)?$/.exec(authority);
  const address = host?.[1];
  if (address === undefined) return host !== null;
  return isIpv6(address) || /^v[0-9a-f]+\.[\w.~!$&'()*+,;=:-]+$/i.test(address);
}

function isUri(text: string): boolean {
  return /^[a-z][a-z0-9+.-]*:/i.test(text) && isUriReference(text);
}

/** Stands an escape in for each character that RFC 3987 adds to those of a URI. */
function withUnicodeEscaped(text: string, privateUse: boolean): string {
  const escape = (character: string) => {
    const point = character.codePointAt(0) ?? 0;
    const within = (from: number, to: number) => point >= from && point <= to;
    const allowed =
      within(0xe000, 0xf8ff) || point >= 0xf0000
        ? privateUse
        : within(0xa0, 0xd7ff) || within(0xf900, 0xfdcf) || within(0xfdf0, 0xffef) || within(0x10000, 0xdffff) || point >= 0xe1000;
    return allowed && (point & 0xfffe) !== 0xfffe ? "%41" : character;
  };
  return Array.from(text, escape).join("");
}

function iriAsUri(text: string): string {
  const query = (_: string, before: string, own: string) => before + withUnicodeEscaped(own, true);
  return withUnicodeEscaped(text.replace(/^([^?#]*)(\?[^#]*)/, query), false);
}

function isIri(text: string): boolean {
  return isUri(iriAsUri(text));
}

function isIriReference(text: string): boolean {
  return isUriReference(iriAsUri(text));
}

function isUriTemplate(text: string): boolean {
  const word = "(?:\\w|%[0-9a-f]{2})+";
  const variable = `${word}(?:\\.${word})*(?::[1-9]\\d{0,3}|\\*)?`;
  const expression = new RegExp(`\\{[+#./;?&=,!@|]?${variable}(?:,${variable})*\\}`, "gi");
  const literals = withUnicodeEscaped(text.replace(expression, "-"), true);
  return !/[^!-~]|["<>\\^`{|}]|%(?![0-9a-f]{2})/i.test(literals);
}

function isJsonPointer(text: string): boolean {
  return (text === "" || text.startsWith("/")) && !/~(?![01])/.test(text);
}

function isRelativeJsonPointer(text: string): boolean {
  const rest = text.replace(/^(?:0|[1-9]\d*)/, "");
  return rest !== text && (rest === "#" || isJsonPointer(rest));
}

/** Escaped punctuation stands for itself, as it does in a contract's pattern. */
function isRegex(text: string): boolean {
  const compiles = (flags: string) => {
    try {
      return Boolean(new RegExp(text, flags));
    } catch {
      return false;
    }
  };
  return compiles("u") || (compiles("") && !/\\(?![bBcdDfknpPrsStuvwWx])[a-zA-Z]/.test(text.replace(/\\\\/g, "")));
}
