/** A search lists this many hits until it is asked for all, so that typing stays quick. */
const FIRST_HITS = 50;

const sensitive = findBelow((schema) => schema.sensitive);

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

const schemaTexts = [];

function findInSchema(schema, number, word) {
  schemaTexts[number] ??= searchable([
    ...(schema.fields ?? []).map(({ name }) => ['field', name]),
    ...(schema.rules ?? []).flatMap((rule) => rule.values ?? []).map((value) => ['value', value]),
    ['', schema.description],
  ]);
  return reasonIn(schemaTexts[number], word);
}

/** Returns the events that have every word, best first, each with why it is there. */
function search(query, show) {
  const words = fold(query).split(/\s+/).filter(Boolean);
  let hits = events.filter(FILTERS.get(show)[1]).map((event) => ({ event, reasons: [] }));
  for (const word of words) {
    let inPayload;
    hits = hits.filter(({ event, reasons }) => {
      if (event.folded.includes(word)) return true;
      let reason = reasonIn(event.texts, word);
      if (!reason) {
        inPayload ??= findBelow((schema, number) => findInSchema(schema, number, word));
        reason = event.majors.map((version) => inPayload.get(version.payload)).find(Boolean);
      }
      return reason && reasons.push(reason);
    });
  }
  const whole = words.join('');
  const rank = ({ event, reasons }) => (event.folded === whole ? -2 : event.folded.startsWith(whole) ? -1 : reasons.length);
  return hits.sort((a, b) => rank(a) - rank(b));
}

function resultItem({ event, reasons }) {
  const name = el('span', { class: 'name' }, event.name);
  const detail = distinct([event.id !== event.name && event.latest.source, ...reasons]).filter(Boolean).join(' · ');
  const attributes = { href: href({ event: event.id }), tabindex: -1, 'data-event': event.id };
  return el('li', {}, el('a', attributes, spaced([name, ...statusOf(event.latest)]), detail && el('small', {}, detail)));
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
  const hits = search(query, show);
  const bySource = groupBy(hits, (hit) => hit.event.latest.source);
  const grouped = () => [...eventsBySource.keys()].filter((source) => bySource.has(source)).map((source) => [
    el('h2', {}, el('a', { href: href({ service: source }), tabindex: -1 }, source)),
    el('ul', {}, bySource.get(source).map(resultItem)),
  ]);
  const list = query.trim() ? rankedList(hits) : grouped();
  byId('results').replaceChildren(el('div', {}, hits.length ? list : muted('No event matches.')));
  const total = count(events.length, 'event');
  byId('count').textContent = hits.length === events.length ? total : `${hits.length.toLocaleString('en')} of ${total}`;
}
