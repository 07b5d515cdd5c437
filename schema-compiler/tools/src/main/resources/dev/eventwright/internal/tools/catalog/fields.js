/** Rows are unfolded unasked, level by level, until the table is this long or this deep. */
const UNFOLDED_ROWS = 80;
const UNFOLDED_DEPTH = 3;

const step = (name) => `/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`;

const pointerOf = (path) => path.map((member) => step(member.name)).join('');

/** Returns the row of an ordering or idempotency key. A dot may be in a name, or between two. */
function pointerToKey(version, key) {
  const ways = [[key], key.split('.')].map((names) => {
    const below = findBelow((schema) => schema.fields?.some(({ name }) => name === names.at(-1)));
    return pathToField(version.payload, names, (name, i) => name === names[i], below, true);
  });
  return pointerOf(ways.find(Boolean) ?? [{ name: key }]);
}

const ruleItem = (text, values = []) => el('li', {}, text, values.length > 0 && [' ', spaced(values.map(code))]);

function detailsOf(value) {
  const rules = [
    value.rules.map((rule) => ruleItem(rule.text, rule.values)),
    value.has('keepsNull') ? ruleItem('null differs from absent') : [],
    value.default === undefined ? [] : ruleItem('default', [value.default]),
    value.examples.length ? ruleItem('for example', value.examples) : [],
  ].flat();
  return [
    value.texts.map((text) => el('p', { class: 'prose' }, text)),
    rules.length > 0 && el('ul', { class: 'rules' }, rules),
  ];
}

/** A field or another part of a schema, whose own parts are made when it is first unfolded. */
class FieldRow {
  #state;
  #toggle;
  #children;

  constructor(member, parent, state) {
    this.#state = state;
    this.parent = parent;
    this.path = (parent?.path ?? '') + step(member.name);
    this.depth = parent ? parent.depth + 1 : 0;
    this.value = describe(member.numbers);
    const { type, formats, sharedNames, has, children } = this.value;
    if (children.length) {
      this.#toggle = el('button', { type: 'button', class: 'toggle', 'aria-expanded': false, 'aria-label': `Inside ${member.name}` });
      this.#toggle.addEventListener('click', () => this.unfold(!this.unfolded));
    }
    const name = el('a', { href: href({ ...state, field: this.path }), class: member.isField ? 'name' : 'part' }, member.name || '""');
    const marks = [
      member.required && badge('required'),
      has('sensitive') ? badge('sensitive', 'danger') : sensitiveAt(member.numbers) && badge('holds sensitive', 'danger folded-only'),
      has('deprecated') && badge('deprecated', 'warning'),
    ];
    const qualifiers = [...formats, ...sharedNames].join(', ');
    this.element = el('tr', { 'data-field': this.path, tabindex: -1 },
      el('th', { scope: 'row' }, this.#toggle, spaced([name, ...marks])),
      el('td', { class: 'type' }, type, qualifiers && [' ', el('small', {}, qualifiers)]),
      el('td', {}, detailsOf(this.value)));
    this.element.style.setProperty('--depth', Math.min(this.depth, 10));
  }

  /** Unfolds or folds the row, and returns the rows directly below it. */
  unfold(unfolded = true) {
    if (!this.#children) {
      this.#children = this.value.children.map((member) => new FieldRow(member, this, this.#state));
      this.element.after(...this.#children.map((child) => child.element));
    }
    this.unfolded = unfolded;
    this.#toggle?.setAttribute('aria-expanded', unfolded);
    this.#showChildren(unfolded);
    return this.#children;
  }

  #showChildren(shown) {
    for (const child of this.#children ?? []) {
      child.element.hidden = !shown;
      child.#showChildren(shown && child.unfolded);
    }
  }

  /** Whether a row above is of the same shared schema, so that unfolding would never end. */
  get recurs() {
    const key = (row) => row.value.children.map((child) => child.numbers).join();
    for (let above = this.parent; above; above = above.parent) {
      if (key(above) === key(this)) return true;
    }
    return false;
  }
}

/** Returns the payload's table, unfolded at least as far as the field at `wanted`. */
function fieldsOf(version, state, wanted) {
  const payload = describe([version.payload]);
  const top = payload.children.map((member) => new FieldRow(member, undefined, state));
  const fields = table('fields', ['Field', 'Type', 'Description and rules'], top.map((row) => row.element));
  const rows = [...top];
  for (const row of rows) {
    const size = row.value.children.length;
    const fits = row.depth < UNFOLDED_DEPTH && rows.length + size <= UNFOLDED_ROWS && !row.recurs;
    if (size && (fits || wanted?.startsWith(`${row.path}/`))) rows.push(...row.unfold());
  }
  return [detailsOf(payload), top.length ? fields : muted('The payload declares no fields.')];
}
