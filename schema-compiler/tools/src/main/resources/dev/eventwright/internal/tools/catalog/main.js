const [main, results, searchBox, filterBox] = ['main', 'results', 'search', 'show'].map(byId);

const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const resultLinks = () => [...results.querySelectorAll('a')];

/** On a narrow screen the list takes the place of the page. */
function browse(on) {
  document.body.classList.toggle('browsing', on);
  byId('browse').setAttribute('aria-expanded', on);
}

/** The list is one stop for the Tab key, however long it is. The arrow keys move within it. */
function makeTabStop(target) {
  results.querySelector('[tabindex="0"]')?.setAttribute('tabindex', -1);
  target?.setAttribute('tabindex', 0);
}

function markCurrent() {
  const id = findEvent(address().event)?.id;
  const links = resultLinks();
  const current = id && links.find((one) => one.dataset.event === id);
  results.querySelector('[aria-current]')?.removeAttribute('aria-current');
  current?.setAttribute('aria-current', 'page');
  makeTabStop(current ?? links[0]);
  return current;
}

function listEvents() {
  showResults(searchBox.value, filterBox.value);
  results.scrollTop = 0;
}

function onSearch() {
  history.replaceState(null, '', href({ ...address(), q: searchBox.value, show: filterBox.value }));
  listEvents();
  markCurrent();
  browse(true);
}

let shownPage;

function onAddress(change) {
  const { q, show, section: part, field, ...page } = address();
  // Following a link keeps the search, unless the link has one of its own or leads home.
  const isHome = Object.keys(page).length === 0;
  if (q || show || !change || (isHome && !part && (searchBox.value || filterBox.value))) {
    searchBox.value = q ?? '';
    filterBox.value = FILTERS.has(show) ? show : '';
    listEvents();
  }
  // Going back shows the list again if the reader left from there.
  browse(history.state?.browsing ?? (Boolean(q || show) && isHome));

  const find = (key, value) => [...main.querySelectorAll(`[data-${key}]`)].find((one) => one.dataset[key] === value && !one.hidden);
  // A link within the page keeps what the reader has unfolded.
  if (shownPage !== href(page) || (field && !find('field', field))) {
    shownPage = href(page);
    main.replaceChildren(el('div', {}, pageOf({ ...page, field })));
  }
  const title = main.querySelector('h1');
  document.title = distinct([title.textContent, data.title]).join(' · ');
  markCurrent()?.scrollIntoView({ block: 'nearest' });

  const target = find('field', field) ?? find('section', part);
  main.querySelector('.target')?.classList.remove('target');
  target?.classList.add('target');
  if (history.state) scrollTo(0, history.state.scrolled);
  else if (target) target.scrollIntoView({ block: field ? 'center' : 'start' });
  else scrollTo(0, 0);
  if (change || target) (target ?? title).focus({ preventScroll: true });
}

function focusResult(target) {
  if (!target) return;
  makeTabStop(target);
  target.focus();
}

searchBox.addEventListener('keydown', (key) => {
  if (key.isComposing) return;
  if (key.key === 'ArrowDown') {
    key.preventDefault();
    browse(true);
    focusResult(results.querySelector('[aria-current]') ?? results.querySelector('[data-event]'));
  } else if (key.key === 'Enter') {
    results.querySelector('[data-event]')?.click();
  } else if (key.key === 'Escape') {
    searchBox.value = '';
    onSearch();
    browse(false);
  }
});

results.addEventListener('keydown', (key) => {
  const links = resultLinks();
  const at = links.indexOf(document.activeElement);
  const next = { ArrowDown: Math.min(at + 1, links.length - 1), ArrowUp: at - 1, Home: 0, End: links.length - 1, Escape: -1 }[key.key];
  if (next === undefined || at < 0) return;
  key.preventDefault();
  if (next < 0) searchBox.focus();
  else focusResult(links[next]);
});

document.addEventListener('keydown', (key) => {
  if (key.key === '/' && key.target !== searchBox && !key.ctrlKey && !key.metaKey) {
    key.preventDefault();
    searchBox.focus();
    searchBox.select();
  }
});

searchBox.addEventListener('input', onSearch);
filterBox.addEventListener('change', onSearch);
byId('browse').addEventListener('click', () => browse(!document.body.classList.contains('browsing')));
byId('skip').addEventListener('click', () => {
  browse(false);
  main.querySelector('h1').focus();
});
// Going back redraws the page, so the browser cannot restore the position itself.
addEventListener('click', (click) => {
  const to = click.target.closest('a[href]');
  if (!to) return;
  const browsing = document.body.classList.contains('browsing');
  if (to.href !== location.href) history.replaceState({ scrolled: scrollY, browsing }, '');
  // A link to where the page already is changes no address, but must still close the list.
  if (results.contains(to)) browse(false);
});
addEventListener('hashchange', onAddress);

byId('home').textContent = data.title;
filterBox.append(...[...FILTERS].map(([value, [name]]) => el('option', { value }, name)));
onAddress();
