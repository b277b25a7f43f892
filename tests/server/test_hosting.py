"""The server as it is really run: with TLS, a pooler and a proxy, and looked after."""

import contextlib
import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from served import Match, free_port, run, until
from test_page import begin, my_turn

ROOT = Path(__file__).parents[2]


def refusal(database, *flags):
    done = run("serve", "--port", "0", "--db", database, *flags)
    assert done.returncode == 2
    return done.stderr


def psql(url, sql):
    done = subprocess.run(
        ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", url],
        input=sql,
        text=True,
        stdout=subprocess.PIPE,
        check=True,
    )
    return done.stdout.strip()


def new_database(postgres, name):
    psql(postgres, f"CREATE DATABASE {name}")
    return postgres.replace("/postgres?", f"/{name}?")


@contextlib.contextmanager
def daemon(name, *arguments, port, **options):
    program = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen([program, *arguments], **options) as process:
        try:

            def listens():
                with socket.socket() as probe:
                    return probe.connect_ex(("127.0.0.1", port)) == 0

            until(listens)
            yield
        finally:
            process.terminate()


def test_each_sslmode_checks_what_it_says(serve, postgres, certificates):
    def url(query, host="localhost"):
        query = query.replace("=@", f"={certificates}/")
        return f"postgres://guarded:o%3Apen%5C@{host}:{urlsplit(postgres).port}/postgres?{query}"

    for database in [
        url("sslmode=require&channel_binding=require"),
        url("sslrootcert=@ca.pem&sslmode=verify-full"),
        url("sslmode=verify-ca&sslrootcert=@ca.pem", "127.0.0.1"),
    ]:
        assert serve(database=database).get("/health")["ok"]
    for database, cause in [
        (url("sslmode=disable"), "no encryption"),
        (url("sslmode=verify-full"), "UnknownIssuer"),
        (url("sslmode=require&sslrootcert=@other.pem"), "UnknownIssuer"),
        (url("sslmode=verify-full&sslrootcert=@ca.pem", "127.0.0.1"), "not valid for name"),
        (url("sslmode=verify-ca&sslrootcert=@none.pem"), "none.pem"),
        (url("sslmode=strict"), "verify-full"),
    ]:
        assert cause in (said := refusal(database)) and "pen" not in said.replace("open", "")


def test_pgbouncer_works_by_sessions_and_is_refused_by_transactions(serve, postgres):
    port, target = free_port(), f"host=127.0.0.1 port={urlsplit(postgres).port} user=tester"
    modes = [
        f"{mode} = {target} dbname=postgres pool_mode={mode}" for mode in ("session", "transaction")
    ]
    own = [
        "listen_addr = 127.0.0.1",
        f"listen_port = {port}",
        "unix_socket_dir =",
        "auth_type = any",
    ]
    with tempfile.NamedTemporaryFile("w") as settings:
        print("[databases]", *modes, "[pgbouncer]", *own, sep="\n", file=settings, flush=True)
        os.chmod(settings.name, 0o644)
        user = "nobody" if os.geteuid() == 0 else None
        with daemon("pgbouncer", "--quiet", settings.name, port=port, user=user):
            url = f"postgres://tester@127.0.0.1:{port}"
            assert "pool_mode = session" in refusal(f"{url}/transaction")
            here, there = serve(database=f"{url}/session"), serve(database=f"{url}/session")
            match, first, second = here.start_match("connect4")
            listener = match.on(there).socket(second)
            listener.next("state")
            match.move(first, 0, "4")
            assert listener.next("move")["move"] == "4"
            here.kill(), there.kill()


def test_the_tables_of_another_program_are_left_alone(serve, postgres):
    url = new_database(postgres, "crowded")
    theirs = """CREATE TABLE rooms (name TEXT); CREATE TABLE entries (name TEXT);
        CREATE TABLE _sqlx_migrations (version BIGINT, description TEXT);
        INSERT INTO _sqlx_migrations VALUES (1, 'a hotel'); CREATE SCHEMA games;"""
    psql(url, theirs)
    for database in (url, f"{url}&options=-csearch_path%3Dgames"):
        match, token, _ = serve(database=database).start_match("connect4")
        assert match.move(token, 0, "4")["ply"] == 1
    tables = [
        "rooms",
        "entries",
        "_sqlx_migrations",
        "counterplay_rooms",
        "games.counterplay_rooms",
    ]
    assert psql(url, "".join(f"SELECT COUNT(*) FROM {it};" for it in tables)).split() == [*"00111"]


def test_the_first_tables_migrate_in_postgresql(serve, postgres):
    url, folder = new_database(postgres, "early"), ROOT / "tests/formats/1"
    with contextlib.closing(
        sqlite3.connect(f"file:{folder}/server.db?immutable=1", uri=True)
    ) as db:
        dump = "\n".join(db.iterdump()).replace("BLOB", "BYTEA").replace("BOOLEAN", "INT")
    psql(
        url,
        re.sub(r"X'\w+'", "''", dump)
        + "ALTER TABLE _sqlx_migrations ALTER success TYPE BOOLEAN USING TRUE",
    )
    then, server = json.loads((folder / "server.json").read_text()), serve(database=url)
    state = Match(server, then["match"]).state(then["token"])
    assert (state["moves"], state["you"]) == (then["moves"], [0])
    psql(url, "INSERT INTO counterplay_migrations VALUES (99, 'yet to come')")
    assert "later version" in refusal(url)


@pytest.mark.parametrize("name", ["site", "other"])
def test_the_manuals_nginx_serves_the_page_and_join(serve, visit, certificates, tmp_path, name):
    port = free_port()
    origin = f"https://localhost:{port}"
    server = serve("--origin", origin)
    (example,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)
    example = example.replace("443", f"127.0.0.1:{port}").replace(":8080", f":{server.port}")
    example = example.replace("/etc/ssl/site", f"{certificates}/{name}")
    folders = "".join(
        f"{it}_temp_path .;" for it in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = "daemon off; master_process off; pid pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {folders} {example} }}")
    with daemon("nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr", port=port):
        page, asked = visit("about:blank", ignore_https_errors=True), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{origin}/play")
        begin(page, "tictactoe", "A friend online")
        link = page.get_by_label("Invitation link").input_value()
        assert "UnknownIssuer" in run("join", link, "--watch").stderr
        env = os.environ | {"SSL_CERT_FILE": f"{certificates}/{name.replace('site', 'ca')}.pem"}
        assert (
            "not valid for name"
            in run("join", link.replace("localhost", "127.0.0.1"), env=env).stderr
        )
        assert run("join", link, input="say hello\n", env=env).returncode == 0
        my_turn(page)
        expect(page.locator(".chat li")).to_have_text("Guest hello")
        page.get_by_role("link", name="Counterplay").click()
        expect(page.locator(".own li")).to_contain_text("Your move")
        assert all(url.startswith(f"{origin}/play") for url in asked)


@pytest.mark.parametrize("address", ["192.0.2.7", "192.0.2.7:{}", "[2001:db8::7]:{}", "127.0.0.1"])
def test_a_local_proxys_clients_are_limited_each_by_their_own_address(server, address):
    def statuses(forwarded, count):
        headers = [
            {"X-Forwarded-For": forwarded.format(n + 1)} if forwarded else {} for n in range(count)
        ]
        return (server.ask("/api/matches", {}, headers=each)[0] for each in headers)

    assert 429 in statuses(f"198.51.100.1, {address}", 500)
    assert 429 not in [*statuses("198.51.100.1", 5), *statuses(None, 40)]


def test_a_proxy_that_names_nobody_still_has_a_limit(serve):
    server = serve("--origin", "https://games.example")
    assert 429 in (server.ask("/api/matches", {})[0] for _ in range(500))


def test_so_has_one_that_speaks_http_1_0_as_nginx_does_by_default(server):
    def status():
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(b"POST /api/matches HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
            return connection.recv(100).split()[1]

    assert b"429" in (status() for _ in range(500))


def test_a_backup_of_a_running_server_holds_every_move(serve, tmp_path):
    server, copy = serve(), tmp_path / "copy.db"
    match, *tokens = server.start_match("connect4")
    match.play(tokens, "4", "3")

    def back_up(to, *flags):
        return run("db", "backup", to, "--db", tmp_path / "matches.db", *flags)

    assert back_up(copy).returncode == 0
    match.play(tokens, "2")
    assert "--overwrite" in back_up(copy).stderr
    assert back_up(tmp_path / "matches.db", "--overwrite").returncode == 2
    assert match.on(serve(database=copy)).state(tokens[0])["moves"] == ["4", "3"]
    assert match.play(tokens, "1")["ply"] == 4


def test_old_matches_expire_only_when_asked_to(serve):
    server = serve()
    old, token, _ = server.start_match("connect4")
    old.do("resign", token)
    timed, *_ = server.start_match("connect4", clock={"initial_ms": 600_000})
    assert "90d" in refusal("unused.db", "--expire", "6m")
    server.kill()
    server = serve("--expire", "1ms")
    until(lambda: server.ask(old.path)[0] == 404)
    assert timed.on(server).state()["phase"] == "playing"
