// The scripts are joined into one module, in the order that Page lists them.

const byId = (id) => document.getElementById(id);

/** Makes an element. A string among the children becomes text, so it is never read as markup. */
function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child);
  }
  return element;
}

/** Returns the address of a view. All of the page's state is in the fragment. */
function href(state) {
  const set = Object.entries(state).filter(([, value]) => value);
  return `#${new URLSearchParams(set)}`.replaceAll('%2F', '/').replaceAll('%40', '@');
}

const link = (state, ...children) => el('a', { href: href(state) }, children);
const code = (text) => el('code', {}, text);
const badge = (text, tone = '') => el('span', { class: `badge ${tone}` }, text);
const muted = (...children) => el('p', { class: 'muted' }, children);
const spaced = (items, gap = ' ') => items.filter(Boolean).flatMap((item, i) => (i ? [gap, item] : [item]));
const count = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
const distinct = (items) => [...new Set(items)];

/** Lets a long name wrap after its dots and hyphens, and between the words of its camel case. */
const wrappable = (name) => name.split(/(?<=[._/:-])|(?<=\p{Ll})(?=\p{Lu})/u).flatMap((part, i) => (i ? [el('wbr', {}), part] : [part]));

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const heading = (kind, name, ...beside) => [
  kind && el('p', { class: 'kind' }, kind),
  el('div', { class: 'heading' }, el('h1', { tabindex: -1 }, name), beside),
];

/** A part of a view, whose heading links to it. */
function section(state, name, title, ...children) {
  const titled = el('h2', {}, link({ ...state, section: name }, title));
  return el('section', { 'data-section': name, tabindex: -1 }, titled, children);
}

function facts(pairs) {
  const rows = pairs.filter(([, value]) => value);
  return el('dl', { class: 'facts' }, rows.map(([name, value]) => el('div', {}, el('dt', {}, name), el('dd', {}, value))));
}

function table(name, columns, rows) {
  const head = el('tr', {}, columns.map((column) => el('th', { scope: 'col' }, column)));
  return el('table', { class: name }, el('thead', {}, head), el('tbody', {}, rows));
}

/** A table without its empty columns. A narrow screen shows each cell's label in place of the head. */
function listing(columns, rows) {
  const filled = columns.map((_, i) => i).filter((i) => rows.some((cells) => cells[i]));
  const cell = (cells, i) => (i ? el('td', { 'data-label': columns[i] }, cells[i]) : el('th', { scope: 'row' }, cells[i]));
  const body = rows.map((cells) => el('tr', {}, filled.map((i) => cell(cells, i))));
  return table('listing', filled.map((i) => columns[i]), body);
}
