# One PostgreSQL for all tests. A test that kills its database starts its own with the same launcher.
# It comes from Debian: under root it runs as nobody, who may not be able to read this checkout.
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || install_debian_packages postgresql
EVENTWRIGHT_TEST_POSTGRESQL_BIN=$(compgen -G '/usr/lib/postgresql/*/bin' | sort -V | tail -1)
export EVENTWRIGHT_TEST_POSTGRESQL_BIN
export EVENTWRIGHT_TEST_POSTGRESQL_LAUNCHER=$ci/servers/postgresql_launcher

chmod o+x "$scratch"
start_server postgresql "$EVENTWRIGHT_TEST_POSTGRESQL_LAUNCHER" "$scratch/postgresql"
await_server postgresql grep -qs 'ready to accept connections' "$scratch/postgresql.log"
EVENTWRIGHT_TEST_POSTGRESQL_URL=$(<"$scratch/postgresql/url")
export EVENTWRIGHT_TEST_POSTGRESQL_URL
