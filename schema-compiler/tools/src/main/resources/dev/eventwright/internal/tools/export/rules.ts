/** Any JSON value. */
export type JsonValue = null | boolean | number | string | JsonValue[] | { [name: string]: JsonValue };

/** As in JSON Schema, a rule for one kind of value lets all other kinds pass. */
type JsonRule = (value: unknown) => boolean;

function anyJson(): z.ZodType<JsonValue> {
  return z.custom<JsonValue>((value) => value !== undefined, "Required");
}

/** Applies rules to the value as it came, before Zod drops or fills in properties. */
function checkedFirst<T>(rules: [JsonRule, string][], schema: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((value, context) => {
    for (const [rule, message] of rules) {
      if (!rule(value)) context.issues.push({ code: "custom", message, input: value });
    }
    return value;
  }, schema);
}

/** Parses an object with the one schema that its tag chooses. */
function byTag<S extends z.ZodType[]>(
  tag: string,
  variants: { [I in keyof S]: [string[], S[I]] },
): z.ZodType<z.output<S[number]>> {
  return z.unknown().transform((value, context) => {
    const found = isJsonObject(value) ? value[tag] : undefined;
    const variant = variants.find(([tags]) => tags.some((one) => one === found));
    if (variant === undefined) {
      context.issues.push({ code: "custom", message: "Unknown variant", path: [tag], input: found });
      return z.NEVER;
    }
    const result = variant[1].safeParse(value);
    if (result.success) return result.data as z.output<S[number]>;
    for (const issue of result.error.issues) context.addIssue({ ...issue });
    return z.NEVER;
  });
}

/** Parses an object that meets the choice with the first schema whose branch it matches. */
function byRule<S extends z.ZodType[]>(
  choice: JsonRule,
  variants: { [I in keyof S]: [JsonRule, S[I]] },
): z.ZodType<z.output<S[number]>> {
  return z.unknown().transform((value, context) => {
    const valid = isJsonObject(value) && choice(value);
    const result = variants.find(([matches]) => valid && matches(value))?.[1].safeParse(value);
    if (result?.success) return result.data as z.output<S[number]>;
    context.issues.push({ code: "custom", message: "Must match one variant", input: value });
    return z.NEVER;
  });
}

/** Parses a property that only a branch declares, and leaves out a value that does not fit. */
function ifFitting<T>(fits: JsonRule, schema: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((value) => (value !== undefined && fits(value) ? value : undefined), schema);
}

/** Keeps an inherited member, such as `constructor`, from passing for a property. */
function ownMembers(value: unknown): unknown {
  return isJsonObject(value) ? Object.assign(Object.create(null), value) : value;
}

function isJsonObject(value: unknown): value is { [name: string]: unknown } {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Leaves out what is undefined, as JSON does. */
function namesIn(value: { [name: string]: unknown }): string[] {
  return Object.keys(value).filter((name) => value[name] !== undefined);
}

function kindOf(value: unknown): string {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "fraction";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** Equal values have equal text, whatever the order of their members. */
function canonicalText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalText).join()}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const members = namesIn(value).sort();
  return `{${members.map((name) => JSON.stringify(name) + canonicalText(value[name])).join()}}`;
}

function onFirstUse(make: () => JsonRule): JsonRule {
  let rule: JsonRule | undefined;
  return (value) => (rule ??= make())(value);
}

function anyValue(): boolean {
  return true;
}

function ofKind(kinds: string[]): JsonRule {
  return (value) => kinds.includes(kindOf(value));
}

function among(values: unknown[]): JsonRule {
  const texts = new Set(values.map(canonicalText));
  return (value) => texts.has(canonicalText(value));
}

function allOf(rules: JsonRule[]): JsonRule {
  return (value) => rules.every((rule) => rule(value));
}

function anyOf(rules: JsonRule[]): JsonRule {
  return (value) => rules.some((rule) => rule(value));
}

function oneOf(rules: JsonRule[]): JsonRule {
  return (value) => rules.filter((rule) => rule(value)).length === 1;
}

function notOf(rule: JsonRule): JsonRule {
  return (value) => !rule(value);
}

function ifThenElse(condition: JsonRule, then: JsonRule, otherwise: JsonRule): JsonRule {
  return (value) => (condition(value) ? then : otherwise)(value);
}

/** Counts a string's code points, an array's items or an object's members. */
function sizeOf(value: unknown): number {
  return (isJsonObject(value) ? namesIn(value) : Array.from(value as string | unknown[])).length;
}

function sizeAtLeast(kind: string, limit: number): JsonRule {
  return (value) => kindOf(value) !== kind || sizeOf(value) >= limit;
}

function sizeAtMost(kind: string, limit: number): JsonRule {
  return (value) => kindOf(value) !== kind || sizeOf(value) <= limit;
}

function onNumber(test: (value: number) => boolean): JsonRule {
  return (value) => typeof value !== "number" || test(value);
}

/** Divides the decimal digits, so that 0.3 is a multiple of 0.1. */
function divisibleBy(divisor: string): JsonRule {
  const split = (text: string): [string, number] => {
    const [mantissa = "", exponent = "0"] = text.split(/e/i);
    const [whole = "", fraction = ""] = mantissa.split(".");
    return [whole + fraction, Number(exponent) - fraction.length];
  };
  const [by, byPower] = split(divisor);
  return onNumber((value) => {
    if (!Number.isFinite(value)) return false;
    const [digits, power] = split(String(value));
    const padded = (text: string, zeros: number) => BigInt(text + "0".repeat(Math.max(zeros, 0)));
    return padded(digits, power - byPower) % padded(by, byPower - power) === BigInt(0);
  });
}

function onString(test: (value: string) => boolean): JsonRule {
  return (value) => typeof value !== "string" || test(value);
}

function matching(pattern: RegExp): JsonRule {
  return onString((value) => pattern.test(value));
}

function eachItem(prefix: JsonRule[], rest: JsonRule): JsonRule {
  return (value) => !Array.isArray(value) || value.every((item, i) => (prefix[i] ?? rest)(item));
}

function containing(rule: JsonRule, min: number, max: number): JsonRule {
  return (value) => {
    if (!Array.isArray(value)) return true;
    const count = value.filter((item) => rule(item)).length;
    return count >= min && count <= max;
  };
}

function hasNoRepeats(value: unknown): boolean {
  return !Array.isArray(value) || new Set(value.map(canonicalText)).size === value.length;
}

function requiring(names: string[]): JsonRule {
  return (value) => {
    const present = isJsonObject(value) ? namesIn(value) : names;
    return names.every((name) => present.includes(name));
  };
}

function whenPresent(name: string, rule: JsonRule): JsonRule {
  return (value) => !isJsonObject(value) || !namesIn(value).includes(name) || rule(value);
}

function eachName(rule: JsonRule): JsonRule {
  return (value) => !isJsonObject(value) || namesIn(value).every((name) => rule(name));
}

function eachMember(named: [string, JsonRule][], patterns: [RegExp, JsonRule][], others: JsonRule): JsonRule {
  const byName = new Map(named);
  return (value) =>
    !isJsonObject(value) ||
    namesIn(value).every((name) => {
      const rules = patterns.filter(([pattern]) => pattern.test(name)).map(([, rule]) => rule);
      rules.push(byName.get(name) ?? (rules.length === 0 ? others : anyValue));
      return rules.every((rule) => rule(value[name]));
    });
}
