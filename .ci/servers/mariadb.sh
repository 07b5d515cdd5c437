# One MariaDB for all tests. A test that kills its database starts its own with the same launcher.
# conda-forge has no MariaDB server. This package of Debian's starts no service.
[[ -x /usr/sbin/mariadbd ]] || install_debian_packages mariadb-server-core
export EVENTWRIGHT_TEST_MARIADB_LAUNCHER=$ci/servers/mariadb_launcher

start_server mariadb "$EVENTWRIGHT_TEST_MARIADB_LAUNCHER" "$scratch/mariadb"
await_server mariadb grep -qs 'ready for connections' "$scratch/mariadb.log"
EVENTWRIGHT_TEST_MARIADB_URL=$(<"$scratch/mariadb/url")
export EVENTWRIGHT_TEST_MARIADB_URL
