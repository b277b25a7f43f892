"""A server of our own on loopback, and the ways to talk to it."""

import json
import os
import socket
import subprocess
import time
import urllib.error
import urllib.request

from websockets.sync.client import connect

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.03)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def run(*arguments, **options):
    command = [os.environ["COUNTERPLAY"], *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, check=False, **options
    )


class Server:
    def __init__(self, database, *flags, program=None, **options):
        program = program or os.environ["COUNTERPLAY"]
        self.command = [program, "serve", "--json", "--log", "warn", "--db", database, *flags]
        self.port, self.options = "0", options
        self.start()

    def start(self):
        """Starts it, on the port that it had before."""
        command = [*self.command, "--port", self.port]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self.options)
        self.url = json.loads(self.process.stdout.readline())["url"]
        self.port = self.url.rsplit(":", 1)[1]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def ask(self, path, body=None, token=None, headers=()):
        """The status and the reply: parsed if it is JSON."""
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            reply = DIRECT.open(urllib.request.Request(self.url + path, data, headers), timeout=30)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            text = reply.read().decode()
            is_json = reply.headers.get_content_type() == "application/json"
            return reply.status, json.loads(text) if is_json else text

    def get(self, path, body=None, token=None):
        status, reply = self.ask(path, body, token)
        assert status == 200, reply
        return reply

    def metric(self, name):
        lines = self.get("/metrics").splitlines()
        return next(
            int(line.split()[1]) for line in lines if line.startswith(f"counterplay_{name} ")
        )

    def open(self, game, seats=None, **terms):
        created = self.get("/api/matches", {"game": game, "seats": seats, **terms})
        return Match(self, created["id"], created["invitation"])

    def start_match(self, game, seats=("open", "open"), **terms):
        """A match with every open seat taken, and the tokens of those seats."""
        match = self.open(game, seats, **terms)
        return match, *(match.join(f"Seat {n}") for n, seat in enumerate(seats) if seat == "open")


class Match:
    def __init__(self, server, name, invitation=None):
        self.server, self.id, self.invitation = server, name, invitation
        self.path = f"/api/matches/{name}"

    def on(self, server):
        return Match(server, self.id, self.invitation)

    def state(self, token=None):
        return self.server.get(self.path, token=token)

    def do(self, route, token=None, **body):
        return self.server.get(f"{self.path}/{route}", body, token)

    def refusal(self, route, token=None, **body):
        status, reply = self.server.ask(f"{self.path}/{route}", body, token)
        assert 400 <= status < 500 and reply["error"], reply
        return reply["code"]

    def play(self, tokens, *moves):
        """Makes these moves, each with the token of the seat whose turn it is."""
        for move in moves:
            state = self.state()
            state = self.move(tokens[state["to_move"]], state["ply"], move)
        return state

    def join(self, name, **more):
        return self.do("join", name=name, invitation=self.invitation, **more)["token"]

    def move(self, token, ply, move):
        return self.do("moves", token, ply=ply, move=move)

    def socket(self, token=None, board=False, join=None, **options):
        address = f"ws{self.server.url[4:]}{self.path}/socket"
        opened = Socket(connect(address, proxy=None, **options).__enter__())
        opened.send("hello", token=token, board=board, join=join)
        return opened


class Socket:
    def __init__(self, connection):
        self.connection, self.heard = connection, []

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def next(self, *kinds):
        """The next message of one of these types."""
        while True:
            self.heard.append(json.loads(self.connection.recv(timeout=30)))
            if self.heard[-1]["type"] in kinds:
                return self.heard[-1]
