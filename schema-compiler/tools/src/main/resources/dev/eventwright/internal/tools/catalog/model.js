const data = JSON.parse(byId('data').textContent);

/** Gives each item the id that links use: its name, with more only where another shares it. */
function identify(items, qualifier) {
  const byName = groupBy(items, (item) => item.name);
  for (const item of items) {
    item.id = byName.get(item.name).length === 1 ? item.name : `${item.name}@${qualifier(item)}`;
  }
  // A link from before a name was shared still leads somewhere.
  return (id) => items.find((item) => item.id === id) ?? byName.get(id)?.[0];
}

const events = data.events.map((versions) => {
  // The newest version of each major.
  const majors = [...new Map(versions.map((version) => [version.major, version])).values()];
  const latest = majors.findLast((version) => !version.retired) ?? majors.at(-1);
  return { name: latest.type, versions, majors, latest, uses: [] };
});
const allEvents = new Set(events);
const findEvent = identify(events, (event) => event.latest.source);

const byText = new Intl.Collator('en', { numeric: true }).compare;

const consumers = (data.consumers ?? []).sort((a, b) => byText(a.name, b.name));
const findConsumer = identify(consumers, (consumer) => consumer.className ?? 'listed');

// A use is one consumer's relation to one major. Its event is missing if the catalog lacks that.
const eventsByName = groupBy(events, (event) => event.name);

/** An older consumer's record names no source, and so may mean any event of the type. */
function eventsMeant(type, source) {
  const named = eventsByName.get(type) ?? [undefined];
  const exact = named.filter((event) => event?.versions.some((version) => version.source === source));
  return exact.length ? exact : source && named.length > 1 ? [undefined] : named;
}

for (const consumer of consumers) {
  consumer.uses = ['handles', 'upcasts', 'publishes'].flatMap((verb) =>
    (consumer[verb] ?? []).flatMap(({ type, source, major }) =>
      eventsMeant(type, source).map((event) => ({ consumer, verb, type, major, event }))));
  consumer.uses.forEach((use) => use.event?.uses.push(use));
}

const eventsBySource = new Map(
  [...groupBy(events, (event) => event.latest.source)].sort(([a], [b]) => byText(a, b)));

const reads = (use) => use.verb !== 'publishes';
const writes = (use) => !reads(use);
const readersOfMajor = (event, major) => distinct(event.uses.filter((use) => reads(use) && use.major === major).map((use) => use.consumer));
const readersOf = (event) => distinct(event.uses.filter(reads).map((use) => use.consumer));

const TRANSPORTS = { eventbridge: 'EventBridge', sns: 'SNS', sqs: 'SQS', rabbitmq: 'RabbitMQ', dynamodb: 'DynamoDB Streams' };
const transportOf = (version) => TRANSPORTS[version.transport] ?? version.transport;

const isDeprecated = (version) => version.deprecated !== undefined && !version.retired;

const statusOf = (version) => [
  version.external && badge('external'),
  version.draft && badge('draft', 'note'),
  version.edits && badge('edited since release', 'danger'),
  isDeprecated(version) && badge('deprecated', 'warning'),
  version.retired && badge('retired', 'warning'),
];

const eventLink = (event) => link({ event: event.id }, event.name);
const sourceLink = (source) => link({ service: source }, source);
const consumerLink = (consumer) => link({ consumer: consumer.id }, consumer.name);
