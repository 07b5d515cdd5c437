// Schemas refer to each other by their number in data.schemas.

const ALL_TYPES = ['object', 'array', 'string', 'integer', 'fraction', 'boolean', 'null'];

/** Returns the schemas with all that they take in through $ref and allOf, nearest first. */
function withIncluded(numbers) {
  const reached = new Set(numbers);
  for (const number of reached) data.schemas[number].includes?.forEach((included) => reached.add(included));
  return [...reached].map((number) => data.schemas[number]);
}

const knownTypes = new Map();

function typesOf(number) {
  if (!knownTypes.has(number)) {
    const schema = data.schemas[number];
    const limits = [
      schema.types ?? ALL_TYPES,
      ...(schema.includes ?? []).map(typesOf),
      ...(schema.choices ?? []).map((options) => options.flatMap(typesOf)),
    ];
    knownTypes.set(number, ALL_TYPES.filter((type) => limits.every((limit) => limit.includes(type))));
  }
  return knownTypes.get(number);
}

function typeName(numbers) {
  const types = ALL_TYPES.filter((type) => numbers.every((number) => typesOf(number).includes(type)));
  if (types.length === ALL_TYPES.length) return 'any';
  const names = types.filter((type) => type !== 'integer' || !types.includes('fraction'));
  return names.map((type) => (type === 'fraction' ? 'number' : type)).join(' or ') || 'not allowed';
}

/** Returns what several schemas for one value say together. */
function describe(numbers) {
  const schemas = withIncluded(numbers);
  const all = (key) => schemas.flatMap((schema) => schema[key] ?? []);
  const required = new Set(all('required'));
  const declared = groupBy(all('fields'), (field) => field.name);
  const fields = distinct([...declared.keys(), ...required]).map((name) => ({
    name,
    isField: true,
    required: required.has(name),
    numbers: (declared.get(name) ?? []).map((field) => field.schema),
  }));
  return {
    type: typeName(numbers),
    formats: distinct(all('formats')),
    sharedNames: distinct(numbers.flatMap((number) => data.schemas[number].sharedName ?? [])),
    texts: distinct([...all('title').slice(0, 1), ...all('description')]),
    rules: [...new Map(all('rules').map((rule) => [JSON.stringify(rule), rule])).values()],
    default: all('default')[0],
    examples: distinct(all('examples')),
    has: (flag) => all(flag).length > 0,
    children: [...fields, ...all('parts').map((part) => ({ name: part.name, numbers: [part.schema] }))],
  };
}

const sensitiveAt = (numbers) => numbers.some((number) => sensitive.has(number));

/**
 * Returns the shortest way down from a schema to a member, as a list of members. `advance` gives
 * the state below a member, or true for the one that is wanted. `leadsThere` has the schemas worth
 * entering. Each is entered once in each state, so a recursive schema ends.
 */
function pathDown(start, leadsThere, advance, firstState) {
  const seen = new Set();
  const waiting = [{ numbers: [start], path: [], state: firstState }];
  for (const { numbers, path, state } of waiting) {
    for (const member of describe(numbers).children) {
      const next = advance(member, state);
      const key = `${member.numbers} ${next}`;
      if (next === true) return [...path, member];
      if (!seen.has(key) && member.numbers.some((number) => leadsThere.has(number))) {
        seen.add(key);
        waiting.push({ numbers: member.numbers, path: [...path, member], state: next });
      }
    }
  }
}

/**
 * Returns the way to a field whose path ends in these names, or is just these if `fromTop`. Items
 * and options between them need not be named. `fits` says whether a field has the name at an index.
 */
function pathToField(start, names, fits, leadsThere, fromTop) {
  // The state is how many names may have matched so far.
  const advance = (member, matched) => {
    if (!member.isField) return matched;
    const next = matched.filter((i) => fits(member.name, i)).map((i) => i + 1);
    return next.includes(names.length) || (fromTop ? next : [0, ...next]);
  };
  return pathDown(start, leadsThere, advance, [0]);
}

const parents = data.schemas.map(() => []);
data.schemas.forEach((schema, number) => {
  const members = [...(schema.fields ?? []), ...(schema.parts ?? [])].map((member) => member.schema);
  for (const child of [...members, ...(schema.includes ?? [])]) parents[child].push(number);
});

/**
 * Maps each schema to what `find` gives for it, or for the nearest schema below it. It walks up
 * from the hits, so a shared schema is read once, however many events use it.
 */
function findBelow(find) {
  const found = new Map();
  data.schemas.forEach((schema, number) => {
    const hit = find(schema, number);
    if (hit) found.set(number, hit);
  });
  for (const [number, hit] of found) {
    for (const parent of parents[number]) if (!found.has(parent)) found.set(parent, hit);
  }
  return found;
}

/** The schemas that are sensitive, or hold something that is. */
const sensitive = findBelow((schema) => schema.sensitive);
