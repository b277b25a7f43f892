import glob
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from served import Server, free_port


@pytest.fixture
def serve(tmp_path):
    """Starts servers, which end with the test."""
    servers = []

    def start(*flags, database=None, **options):
        servers.append(Server(database or tmp_path / "matches.db", *flags, **options))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.returncode is None:
            server.kill()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that leave it running, and look only at their own matches."""
    server = Server(tmp_path_factory.mktemp("shared") / "matches.db")
    yield server
    server.kill()


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    """A folder with an authority's `ca.pem`, the `site.pem` and `site.key` of localhost that it has
    signed, and a self-signed `other.pem`."""
    folder = tmp_path_factory.mktemp("certificates")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    local = "-addext subjectAltName=DNS:localhost"
    signed = f"{local} -addext basicConstraints=CA:FALSE -CA ca.pem -CAkey ca.key"
    for name, more in [("ca", ""), ("site", signed), ("other", local)]:
        command = f"{request} -subj /CN={name} -keyout {name}.key -out {name}.pem {more}"
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="session")
def postgres(certificates):
    """The URL of a real PostgreSQL, in a folder of its own. It offers TLS, and the URL declines."""
    initdb = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"))
    control = [Path(initdb).with_name("pg_ctl"), "--wait", "--silent", "-D", "data"]
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        run(initdb, "-D", "data", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-sync")
        for source, name in [("site.pem", "server.crt"), ("site.key", "server.key")]:
            copy = shutil.copy(certificates / source, Path(folder, "data", name))
            if user:
                shutil.chown(copy, user)
        # A second user has to give a password, over TLS.
        rules = ["hostssl all guarded all scram-sha-256", "host all guarded all reject"]
        rules += ["host all all all trust", "local all all trust", ""]
        Path(folder, "data/pg_hba.conf").write_text("\n".join(rules))
        run(*control, "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -c ssl=on", "start")
        url = f"postgres://tester@127.0.0.1:{port}/postgres?sslmode=disable"
        role = "CREATE ROLE guarded SUPERUSER LOGIN PASSWORD 'o:pen\\'"
        run(Path(initdb).resolve().with_name("psql"), "-X", url, "-c", role)
        yield url
        run(*control, "-m", "immediate", "stop")


@pytest.fixture(params=["sqlite", "postgres"])
def any_server(request, serve):
    return serve(
        database=request.getfixturevalue("postgres") if request.param == "postgres" else None
    )


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor. An error in any page fails the test."""
    faults, contexts = [], []

    def open_page(url, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda fault: faults.append(fault))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    # Firefox counts a server that is down among them.
    assert not [fault for fault in faults if "establish a connection" not in str(fault)]
