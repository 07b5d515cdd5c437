/** A search lists this many hits until it is asked for all, so that typing stays quick. */
const FIRST_HITS = 50;

const FILTERS = new Map([
  ['', ['All events', () => true]],
  ['unconsumed', ['No known consumer', (event) => !event.uses.some(reads)]],
  ['sensitive', ['Sensitive fields', (event) => event.majors.some((version) => sensitive.has(version.payload))]],
  ['majors', ['Several majors', (event) => event.majors.filter((version) => !version.retired).length > 1]],
  ['deprecated', ['Deprecated', (event) => event.majors.some(isDeprecated)]],
  ['draft', ['Drafts', (event) => event.versions.some((version) => version.draft || version.edits)]],
]);

/** Drops case and separators, so that OrderCreated finds order.created and order_id finds orderId. */
const fold = (text) => text.toLowerCase().replace(/[._-]/g, '');

const searchable = (texts) => texts.filter(([, text]) => text).map(([kind, text]) => ({ kind, text, folded: fold(text) }));

function reasonIn(texts, word) {
  const found = texts.find(({ folded }) => folded.includes(word));
  return found && (found.kind ? `${found.kind}: ${found.text}` : found.text);
}

for (const event of events) {
  const texts = [
    ...event.majors.flatMap((version) => [
      ['source', version.source],
      ['owner', version.owner],
      ['transport', transportOf(version)],
    ]),
    ...distinct(event.uses.map((use) => use.consumer.name)).map((name) => ['consumer', name]),
    ...distinct([event.latest, ...event.majors]).map((version) => ['', version.description]),
  ];
  event.folded = fold(event.name);
  event.texts = searchable(texts);
}

const foldedNames = new Map(data.schemas.flatMap((schema) => schema.fields ?? []).map(({ name }) => [name, fold(name)]));
const foldName = (name) => foldedNames.get(name) ?? fold(name);

const schemaTexts = [];

function findInSchema(schema, number, word) {
  schemaTexts[number] ??= searchable([
    ...(schema.rules ?? []).flatMap((rule) => rule.values ?? []).map((value) => ['value', value]),
    ['', schema.description],
  ]);
  return reasonIn(schemaTexts[number], word);
}

/**
 * Returns the ways in which a word may stand in a payload, best first: as a field's whole name or
 * path, as a part of one, or in a value or a description. Each has the schemas that lead to a hit.
 */
function waysToFind(word) {
  const asField = (names, exact) => {
    const last = names.length - 1;
    const fits = (name, i) => (exact || i < last ? foldName(name) === names[i] : foldName(name).includes(names[i]));
    const below = findBelow((schema) => schema.fields?.some(({ name }) => fits(name, last)));
    const pathIn = (payload) => pathToField(payload, names, fits, below, false);
    return { exact, below, pathIn, certain: last === 0 };
  };
  const steps = word.split(/[./]/).map((name) => fold(name.replace(/\[\d*\]$/, ''))).filter(Boolean);
  const spellings = [[fold(word)], ...(steps.length && steps[0] !== fold(word) ? [steps] : [])];
  const own = new Set();
  const folded = fold(word);
  const texts = findBelow((schema, number) => {
    const reason = findInSchema(schema, number, folded);
    if (reason) own.add(schema);
    return reason;
  });
  const holdsText = (member) => withIncluded(member.numbers).some((schema) => own.has(schema));
  return [
    ...[true, false].flatMap((exact) => spellings.map((names) => asField(names, exact))),
    { below: texts, isText: true, certain: true, pathIn: (payload) => pathDown(payload, texts, holdsText, false) },
  ];
}

/** Returns the best hit in any version: the current ones count first, newest first. */
function findInPayloads(event, ways) {
  const versions = distinct([event.latest, ...[...event.majors].reverse(), ...[...event.versions].reverse()]);
  for (const way of ways) {
    const version = versions.find(({ payload }) => way.below.has(payload) && (way.certain || way.pathIn(payload)));
    if (version) return { version, way };
  }
}

/** Returns the events that have every word, best first, each with why it is there. */
function search(query) {
  const words = query.split(/\s+/).filter(fold);
  let hits = events.map((event) => ({ event, reasons: [], inPayload: [] }));
  for (const word of words) {
    const ways = waysToFind(word);
    hits = hits.filter(({ event, reasons, inPayload }) => {
      if (event.folded.includes(fold(word))) return true;
      const reason = reasonIn(event.texts, fold(word));
      const found = findInPayloads(event, ways);
      if (found && (found.way.exact || !reason)) return inPayload.push(found);
      return reason && reasons.push(reason);
    });
  }
  const whole = fold(words.join(''));
  const rank = ({ event, reasons, inPayload }) => {
    if (event.folded.startsWith(whole)) return event.folded === whole ? -2 : -1;
    return inPayload.reduce((sum, { way }) => sum + (way.exact ? 1 : 2), 2 * reasons.length);
  };
  return hits.sort((a, b) => rank(a) - rank(b));
}

/** Says where a hit in a payload is. This walks the schema, so it is done only for hits that show. */
function placeOf(event, { version, way }) {
  const path = way.pathIn(version.payload) ?? [];
  const names = path.filter((member) => member.isField).map((member) => member.name).join('.');
  const text = way.isText ? way.below.get(version.payload) : `field: ${names}`;
  const older = version !== event.latest;
  return { text: older ? `${text} (in ${version.number})` : text, version: older && version.number, field: pointerOf(path) };
}

function resultItem({ event, reasons, inPayload }) {
  const places = inPayload.map((found) => placeOf(event, found));
  const { version, field } = places[0] ?? {};
  const name = el('span', { class: 'name' }, event.name);
  const details = [event.id !== event.name && event.latest.source, ...places.map(({ text }) => text), ...reasons];
  const detail = distinct(details).filter(Boolean).join(' · ');
  const attributes = { href: href({ event: event.id, version, field }), tabindex: -1, 'data-event': event.id };
  return el('li', {}, el('a', attributes, spaced([name, ...statusOf(event.latest)]), detail && el('small', {}, detail)));
}

function hiddenHits(number, show) {
  const clear = el('button', { type: 'button' }, 'Show all events');
  clear.addEventListener('click', () => {
    filterBox.value = '';
    onSearch();
    searchBox.focus();
  });
  return el('p', { class: 'muted hidden-hits' }, `The filter “${FILTERS.get(show)[0]}” hides ${count(number, 'hit')}. `, clear);
}

function rankedList(hits) {
  const list = el('ul', {}, hits.slice(0, FIRST_HITS).map(resultItem));
  if (hits.length <= FIRST_HITS) return list;
  const more = el('button', { type: 'button' }, `Show all ${hits.length.toLocaleString('en')}`);
  more.addEventListener('click', () => {
    list.append(...hits.slice(FIRST_HITS).map(resultItem));
    more.remove();
    focusResult(list.children[FIRST_HITS].firstChild);
  });
  return [list, more];
}

/** Lists the hits: by rank after a search, and otherwise under their services. */
function showResults(query, show) {
  const found = search(query);
  const hits = found.filter(({ event }) => FILTERS.get(show)[1](event));
  const hidden = query.trim() && found.length > hits.length && hiddenHits(found.length - hits.length, show);
  const bySource = groupBy(hits, (hit) => hit.event.latest.source);
  const grouped = () => [...eventsBySource.keys()].filter((source) => bySource.has(source)).map((source) => [
    el('h2', {}, el('a', { href: href({ service: source }), tabindex: -1 }, source)),
    el('ul', {}, bySource.get(source).map(resultItem)),
  ]);
  const list = query.trim() ? rankedList(hits) : grouped();
  byId('results').replaceChildren(el('div', {}, hidden, hits.length ? list : !hidden && muted('No event matches.')));
  const total = count(events.length, 'event');
  byId('count').textContent = hits.length === events.length ? total : `${hits.length.toLocaleString('en')} of ${total}`;
}
