# Not a server: the catalog's tests open its file in headless Chromium. conda-forge has no Chromium,
# so it comes from Debian, unless it is on the PATH already.
if ! command -v chromium >/dev/null || ! command -v chromedriver >/dev/null; then
  install_debian_packages chromium chromium-driver
fi
EVENTWRIGHT_TEST_CHROMIUM=$(command -v chromium)
EVENTWRIGHT_TEST_CHROMEDRIVER=$(command -v chromedriver)
export EVENTWRIGHT_TEST_CHROMIUM EVENTWRIGHT_TEST_CHROMEDRIVER
