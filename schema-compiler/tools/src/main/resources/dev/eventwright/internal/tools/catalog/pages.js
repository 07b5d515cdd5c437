/** With more events than this, the overview draws services and consumers alone. */
const EVENTS_DRAWN = 40;

/** With more services or consumers than this, no arrow could be followed, and it draws nothing. */
const SERVICES_DRAWN = 25;

const linksTo = (items, linkOf) => (items.length ? spaced(items.map(linkOf), ', ') : el('span', { class: 'muted' }, 'none known'));

function overviewFlow() {
  if (events.length <= EVENTS_DRAWN) return flowOfEvents([...eventsBySource.values()].flat());
  if (Math.max(eventsBySource.size, consumers.length) <= SERVICES_DRAWN) return flowOfServices();
  return muted('There is too much for one diagram. Each service, event and consumer has its own.');
}

function overviewPage() {
  const filtered = [...FILTERS].slice(1).map(([show, [name, test]]) => {
    const size = events.filter(test).length;
    return [name, size > 0 && link({ show }, count(size, 'event'))];
  });
  const services = [...eventsBySource].map(([source, own]) => [
    sourceLink(source),
    String(own.length),
    distinct(own.map((event) => transportOf(event.latest))).join(', '),
    distinct(own.map((event) => event.latest.owner).filter(Boolean)).join(', '),
    String(distinct(own.flatMap(readersOf)).length),
  ]);
  const readers = consumers.map((consumer) => {
    const taken = eventsRead(consumer, allEvents);
    return [consumerLink(consumer), String(taken.length), linksTo(distinct(taken.map((event) => event.latest.source)), sourceLink)];
  });
  return [
    heading('', data.title),
    el('p', { class: 'lead' }, `${count(events.length, 'event')} from ${count(eventsBySource.size, 'service')}, and ${count(consumers.length, 'known consumer')}.`),
    facts(filtered),
    !consumers.length && muted('To see consumers, build the catalog with --classes or --consumers.'),
    section({}, 'flow', 'Flow', overviewFlow()),
    section({}, 'services', 'Services', listing(['Service', 'Events', 'Transports', 'Owners', 'Consumers'], services)),
    readers.length > 0 && section({}, 'consumers', 'Consumers', listing(['Consumer', 'Events', 'From'], readers)),
  ];
}

function servicePage(source) {
  const own = eventsBySource.get(source);
  const rows = own.map((event) => [
    spaced([eventLink(event), ...statusOf(event.latest)]),
    event.latest.description && el('span', { class: 'prose' }, event.latest.description),
    linksTo(readersOf(event), consumerLink),
  ]);
  return [
    heading('Service', source),
    el('p', { class: 'lead' }, `It is the source of ${count(own.length, 'event')}.`),
    section({ service: source }, 'flow', 'Flow', flowOfEvents(own)),
    section({ service: source }, 'events', 'Events', listing(['Event', 'Description', 'Consumers'], rows)),
  ];
}

function consumerPage(consumer) {
  return [
    heading('Consumer', consumer.name),
    facts([
      ['Class', consumer.className && code(consumer.className)],
      ['Lambda trigger', consumer.trigger],
      ['Known from', consumer.className ? 'its compiled classes' : 'the list of consumers'],
    ]),
    section({ consumer: consumer.id }, 'flow', 'Flow', flowOfConsumer(consumer)),
  ];
}

const missingPage = (what) => [
  heading('', 'Not in this catalog'),
  el('p', { class: 'lead' }, `There is no ${what}. Search for it, or go to `, link({}, 'the overview'), '.'),
];

/** Returns the content that an address asks for. */
function pageOf({ event: id, version: number, field, service, consumer: name }) {
  if (id) {
    const event = findEvent(id);
    if (!event) return missingPage(`event ${id}`);
    // A major alone stands for its newest version.
    const version = !number ? event.latest : event.versions.findLast((one) => [one.number, one.major].includes(number));
    return version ? eventPage(event, version, field) : missingPage(`version ${number} of ${id}`);
  }
  if (service) return eventsBySource.has(service) ? servicePage(service) : missingPage(`service ${service}`);
  if (name) return findConsumer(name) ? consumerPage(findConsumer(name)) : missingPage(`consumer ${name}`);
  return overviewPage();
}
