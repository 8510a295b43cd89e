"""A client that speaks the protocol by hand, and keeps all that it hears."""

import ssl
from contextlib import suppress
from hashlib import sha256

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from skirmish.files.saves import from_bytes, to_bytes
from skirmish.files.scenario import scenario_from
from skirmish.match import Seat
from skirmish.online import messages as say
from skirmish.online.invitations import Admits, fingerprint_of
from skirmish.online.server.paperwork import unplayed
from skirmish.release import VERSION

PEOPLE = ("human", "human")
PATIENCE = 30
UNKILLABLE = {"Red": {"health": 999}, "Blue": {"health": 999}}

TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE


def duel(sides=("red", "blue"), changes=None, **settings):
    cells = ([1, 0], [3, 0], [2, 2], [4, 2])
    listed = [
        {"name": side, "figures": [{"name": side.title(), "profile": "veteran", "at": at}]}
        for side, at in zip(sides, cells, strict=False)
    ]
    return scenario_from(
        {"board": {"grid": "square", "rows": ["......"] * 3}, "sides": listed, "rounds": 3}
        | settings,
        changes=changes,
    )


def contribution(text):
    return sha256(text.encode()).hexdigest()


class Line:
    def __init__(self, link, release=VERSION, greet=True):
        self.link, self.frames, self.heard = link, [], []
        self.seat = self.told = self.seating = None
        self.serial = 0
        self.socket = connect(link.socket_url, ssl=TLS, proxy=None, max_size=None).__enter__()
        assert fingerprint_of(self.socket.socket.getpeercert(True)) == link.fingerprint
        if greet:
            self.send(say.Hello(release, link.token))
            self.greeting = self.next()

    def send(self, message):
        self.socket.send(say.encode(message))

    def next(self):
        self.frames.append(self.socket.recv(PATIENCE))
        self.heard.append(message := say.from_server(self.frames[-1]))
        match message:
            case say.Began():
                scenario = from_bytes(message.scenario, "sent").record.scenario
                self.seat = Seat(None, scenario, self.greeting.side)
            case say.Told():
                self.told = message
                if self.seat:
                    self.seat.receive(message.update)
            case say.Seating():
                self.seating = message
            case say.Seated():
                self.serial = message.handled
        return message

    def until(self, kind, test=lambda message: True):
        for _ in range(5_000):
            message = self.next()
            if isinstance(message, kind) and test(message):
                return message
            assert not isinstance(message, say.Refused), message
        raise AssertionError(f"no {kind} came")

    def sit(self, **fields):
        self.send(say.Sit(**{"contribution": contribution(self.greeting.side or "")} | fields))
        return self

    def request(self, kind, **fields):
        self.serial += 1
        self.send(kind(serial=self.serial, **fields))
        return self.until(say.Done)

    def answer(self, option=None):
        option = option or self.told.update.decision.options[0]
        return self.request(say.Answer, number=self.told.number, options=(option,))

    def drain(self):
        """Reads all that has been sent so far. Serial 0 counts as a repeat, and does nothing."""
        self.send(say.Undo(serial=0))
        self.until(say.Done)
        return self

    def of(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    def chair(self, side):
        return next(chair for chair in self.seating.chairs if chair.side == side)


def offer(server, scenario, players=PEOPLE, **terms):
    """The server's last word, and the link of the battle. `scenario` may be any bytes."""
    save = scenario if isinstance(scenario, bytes) else to_bytes(unplayed(scenario), "")
    line = Line(server.address.to_start())
    if isinstance(line.greeting, say.Refused):
        return line.greeting, line.link
    line.send(say.Start(say.Arrangement(players, **terms), len(save)))
    with suppress(ConnectionClosed):  # it may have refused the terms already
        for start in range(0, len(save), say.MAX_TO_SERVER):
            line.socket.send(save[start : start + say.MAX_TO_SERVER])
    return line.next(), line.link


def start(server, scenario=None, players=PEOPLE, **terms):
    """The invitations by side, and under None the one to watch."""
    started, link = offer(server, scenario or duel(), players, **terms)
    links = {side: link.inviting(Admits.SEAT, token) for side, token in started.seats.items()}
    return links | {None: link.inviting(Admits.WATCH, started.watch)}


def seated(links):
    """Everyone but the onlooker, once it has begun."""
    lines = []
    for side in filter(None, links):
        lines.append(Line(links[side]).sit())
        lines[-1].until(say.Seated)
    for line in lines:
        line.until(say.Told)
    return lines


def asked_first(lines):
    """The same lines, brought up to date, with the one that is asked first."""
    return sorted((line.drain() for line in lines), key=lambda line: not line.told.asked)


def play(lines, rng, answers=1_000):
    """At random, to the end or for so many answers."""
    for _ in range(answers):
        line = asked_first(lines)[0]
        if not line.told.asked:
            break
        assert not line.answer(rng.choice(line.told.update.decision.options)).refusal
    return asked_first(lines)
