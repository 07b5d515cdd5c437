const SVG = 'http://www.w3.org/2000/svg';

/** A box is centred on its neighbours, but stays this many rows from the first, and so in view. */
const REACH = 3;

/** Makes a diagram's rows as high as its tallest text, which depends on the width. */
const rowHeights = new ResizeObserver((resized) => requestAnimationFrame(() => {
  for (const { target: figure } of resized) {
    const heights = [...figure.querySelectorAll('.box a')].map((box) => box.firstChild.offsetHeight + box.lastChild.offsetHeight);
    figure.style.setProperty('--text-height', `${Math.max(0, ...heights)}px`);
    if (!figure.isConnected) rowHeights.unobserve(figure);
  }
}));

/** Three columns of boxes, with arrows from each column to the next. */
class Flow {
  #columns;
  #arrows = [];

  constructor(...titles) {
    this.#columns = titles.map((title) => ({ title, boxes: new Map() }));
  }

  /** Returns the column's box for a key, and adds it if it is new. */
  box(column, key, { kind, label, detail, state, current }) {
    const { boxes } = this.#columns[column];
    if (!boxes.has(key)) boxes.set(key, { column, kind, label, detail, state, current, incoming: [], outgoing: [] });
    return boxes.get(key);
  }

  connect(from, to, dashed = false) {
    if (from.outgoing.some((arrow) => arrow.to === to)) return;
    const arrow = { from, to, dashed };
    from.outgoing.push(arrow);
    to.incoming.push(arrow);
    this.#arrows.push(arrow);
  }

  render(label) {
    const columns = this.#columns.map(({ boxes }) => [...boxes.values()]);
    const rows = Math.max(1, ...columns.map((boxes) => boxes.length));
    const anchor = this.#columns[2].title ? 1 : 0;
    const top = Math.min((rows - columns[anchor].length) / 2, REACH);
    columns[anchor].forEach((box, i) => (box.row = top + i));
    columns.forEach((boxes, i) => i !== anchor && placeBeside(boxes, rows));
    const shown = this.#columns.map(({ title }, i) => ({ title, i })).filter(({ title }) => title);
    const parts = shown.map(({ title, i }) => [i > 0 && this.#lines(i, rows), this.#list(title, columns[i])]);
    const figure = el('figure', { class: `flow of-${shown.length}`, 'aria-label': label }, parts);
    figure.style.setProperty('--rows', rows);
    rowHeights.observe(figure);
    return figure;
  }

  #list(title, boxes) {
    const items = boxes.map((box) => this.#item(box));
    const content = items.length ? items : el('li', { class: 'box none' }, 'None known');
    return el('div', {}, el('h3', {}, title), el('ul', {}, content));
  }

  #item(box) {
    const attributes = { href: box.state && href(box.state), title: box.label, 'aria-current': box.current || undefined };
    const text = [el('span', { class: 'name' }, wrappable(box.label)), ' ', el('small', {}, box.detail)];
    box.element = el('li', { class: `box ${box.kind} ${box.incoming.length ? 'fed' : ''}` }, el('a', attributes, text));
    box.element.style.setProperty('--row', box.row);
    for (const [name, on] of [['pointerenter', true], ['focusin', true], ['pointerleave', false], ['focusout', false]]) {
      box.element.addEventListener(name, () => trace(box, on));
    }
    return box.element;
  }

  /** Draws in rows and hundredths of the gap, so nothing is measured and any width works. */
  #lines(column, rows) {
    const svg = document.createElementNS(SVG, 'svg');
    const arrows = this.#arrows.filter((arrow) => arrow.to.column === column);
    svg.setAttribute('viewBox', `0 0 100 ${rows}`);
    svg.setAttribute('preserveAspectRatio', 'none');
    svg.setAttribute('aria-hidden', 'true');
    for (const arrow of arrows) {
      const [from, to] = [arrow.from.row + 0.5, arrow.to.row + 0.5];
      arrow.element = svg.appendChild(document.createElementNS(SVG, 'path'));
      arrow.element.setAttribute('d', `M0 ${from}C50 ${from} 40 ${to} 92 ${to}H100`);
      arrow.element.classList.toggle('dashed', arrow.dashed);
    }
    return svg;
  }
}

/** Puts each box as near as it fits to the middle of those it is connected to. */
function placeBeside(boxes, rows) {
  for (const box of boxes) {
    const others = [...box.incoming.map((arrow) => arrow.from), ...box.outgoing.map((arrow) => arrow.to)];
    const near = others.map((other) => other.row);
    const middle = near.reduce((sum, row) => sum + row, 0) / near.length;
    box.row = near.length ? Math.min(middle, Math.min(...near) + REACH) : rows;
  }
  boxes.sort((a, b) => a.row - b.row);
  // Boxes that would overlap form a run, which is centred on where its members want to be.
  const runs = [];
  for (const box of boxes) {
    let run = { start: box.row, members: [box] };
    while (runs.length && runs.at(-1).start + runs.at(-1).members.length > run.start) {
      const members = [...runs.pop().members, ...run.members];
      run = { members, start: members.reduce((sum, member, i) => sum + member.row - i, 0) / members.length };
    }
    runs.push(run);
  }
  runs.forEach(({ start, members }) => members.forEach((member, i) => (member.row = start + i)));
  boxes.forEach((box, i) => (box.row = Math.min(Math.max(box.row, i), rows - boxes.length + i)));
}

/** Marks all that leads to a box, and all that follows from it. */
function trace(box, on) {
  const follow = (from, way, end) => from[way].flatMap((arrow) => [arrow, arrow[end], ...follow(arrow[end], way, end)]);
  for (const { element } of [box, ...follow(box, 'incoming', 'from'), ...follow(box, 'outgoing', 'to')]) {
    element.classList.toggle('traced', on);
  }
  box.element.closest('.flow').classList.toggle('tracing', on);
}

const sourceBox = (source, detail = 'service') => ({ kind: 'source', label: source, detail, state: { service: source } });

const consumerBox = (consumer, detail) => ({ kind: 'consumer', label: consumer.name, detail, state: { consumer: consumer.id } });

/** Says what a consumer does, as in "handles 2.x, upcasts 1.x". */
const usesInWords = (uses) =>
  [...groupBy(uses, (use) => use.verb)]
    .map(([verb, same]) => `${verb} ${distinct(same.map((use) => `${use.major}.x`)).join(', ')}`)
    .join('; ');

/** Draws one event, with a box for each of its majors. */
function flowOfEvent(event, shown) {
  const flow = new Flow('Published by', 'Event', 'Consumed by');
  for (const version of event.majors) {
    const status = version.retired ? 'retired' : isDeprecated(version) ? 'deprecated' : transportOf(version);
    const box = flow.box(1, version.major, {
      kind: 'event',
      label: event.name,
      detail: [version.number, status, consumers.length && count(readersOfMajor(event, version.major).length, 'consumer')].filter(Boolean).join(' · '),
      state: { event: event.id, version: version.number },
      current: version.major === shown.major,
    });
    if (!version.retired) flow.connect(flow.box(0, version.source, sourceBox(version.source)), box);
  }
  for (const use of event.uses) {
    const unknown = { kind: 'missing', label: event.name, detail: `${use.major}.x · not in this catalog` };
    const major = flow.box(1, use.major, unknown);
    const alike = event.uses.filter((other) => other.consumer === use.consumer && reads(other) === reads(use));
    const box = flow.box(reads(use) ? 2 : 0, use.consumer, consumerBox(use.consumer, usesInWords(alike)));
    if (reads(use)) flow.connect(major, box, use.verb === 'upcasts');
    else flow.connect(box, major);
  }
  return flow.render(`Who publishes and who consumes ${event.name}`);
}

const eventsRead = (consumer, among) => distinct(consumer.uses.filter((use) => reads(use) && among.has(use.event)).map((use) => use.event));

/** Counts consumers, and says of which major wherever that could be in doubt. */
function readersInWords(event) {
  const live = event.majors.filter((version) => !version.retired).map((version) => version.major);
  const majors = distinct([...live, ...event.uses.filter(reads).map((use) => use.major)]).sort(byText);
  if (majors.length === 1) return count(readersOf(event).length, 'consumer');
  return majors.map((major) => `${major}.x: ${count(readersOfMajor(event, major).length, 'consumer')}`).join(', ');
}

/** Draws each of the events between its publishers and its consumers. */
function flowOfEvents(shown) {
  const flow = new Flow('Published by', 'Events', 'Consumed by');
  const among = new Set(shown);
  for (const event of shown) {
    const { source, number } = event.latest;
    const readers = readersOf(event);
    const detail = [number, transportOf(event.latest), readers.length && readersInWords(event)].filter(Boolean).join(' · ');
    const box = flow.box(1, event, { kind: 'event', label: event.name, detail, state: { event: event.id } });
    flow.connect(flow.box(0, source, sourceBox(source)), box);
    for (const { consumer } of event.uses.filter(writes)) {
      flow.connect(flow.box(0, consumer, consumerBox(consumer, 'consumer that publishes')), box);
    }
    for (const consumer of readers) {
      flow.connect(box, flow.box(2, consumer, consumerBox(consumer, `takes ${eventsRead(consumer, among).length} of these`)));
    }
  }
  return flow.render('Who publishes and who consumes each event');
}

/** Draws services and consumers alone, for a catalog with too many events to draw. */
function flowOfServices() {
  const flow = new Flow('Published by', 'Consumed by', '');
  const sources = new Map([...eventsBySource].map(([source, own]) => [source, flow.box(0, source, sourceBox(source, count(own.length, 'event')))]));
  for (const consumer of consumers) {
    const taken = eventsRead(consumer, allEvents);
    const box = flow.box(1, consumer, consumerBox(consumer, `takes ${count(taken.length, 'event')}`));
    taken.forEach((event) => flow.connect(sources.get(event.latest.source), box));
  }
  return flow.render('Which consumers take the events of each service');
}

/** Draws a consumer between what it takes and what it publishes. */
function flowOfConsumer(consumer) {
  const flow = new Flow('Consumes', 'Consumer', 'Publishes');
  const self = flow.box(1, consumer, { ...consumerBox(consumer, consumer.trigger ?? 'consumer'), current: true });
  for (const use of consumer.uses) {
    const version = use.event?.majors.find(({ major }) => major === use.major);
    const box = flow.box(reads(use) ? 0 : 2, use, {
      kind: version ? 'event' : 'missing',
      label: use.type,
      detail: `${usesInWords([use])} · ${version ? version.source : 'not in this catalog'}`,
      state: version && { event: use.event.id, version: version.number },
    });
    if (reads(use)) flow.connect(box, self, use.verb === 'upcasts');
    else flow.connect(self, box);
  }
  return flow.render(`What ${consumer.name} consumes and publishes`);
}
