"""What a client and the server say: JSON text frames on a WebSocket at `/battles/ID`.

    to start a battle   Hello > Admitted, and then Start and the scenario > Started
    to play or watch    Hello > Welcome, and then Sit > Seated, Seating, Heard...
                        once it has begun: Began, Told...; and at the end: Concluded
    to ask how it goes  Hello > Welcome, and hang up

A seated player sends `Request`s, and each gets a `Done`. `Refused` ends any connection.
"""

from enum import StrEnum
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from skirmish.bots.orders import NO_ORDERS, Orders
from skirmish.errors import SkirmishError
from skirmish.files.saves.faults import LimitError
from skirmish.files.saves.limits import require_decodable, require_shallow
from skirmish.files.typed.spelling import printable
from skirmish.limits import MAX_FIGURES, MAX_SIDES
from skirmish.match.orders import FigureOrders
from skirmish.match.updates import Update, plain
from skirmish.model.character import Character
from skirmish.model.decisions import Refusal
from skirmish.model.options import Option
from skirmish.model.pledge import Hex256
from skirmish.rules.acts import decode_option

MAX_TO_SERVER = 256 * 2**10  # bytes in one frame; a scenario goes up in pieces of at most this
MAX_SCENARIO = 32 * 2**20  # bytes of a scenario with its art, as a save
MAX_TO_CLIENT = 96 * 2**20  # bytes in one message
MAX_NAME = 40  # characters
MAX_CHAT = 500  # characters
MAX_WARBAND = 100  # figures
MAX_WORD, MAX_PROSE, MAX_SECONDS = 200, 20_000, 10**10

Count = Annotated[int, Meta(ge=0, lt=2**53)]
Seconds = Annotated[float, Meta(ge=0, le=MAX_SECONDS)]
Word = Annotated[str, Meta(max_length=MAX_WORD)]
Prose = Annotated[str, Meta(max_length=MAX_PROSE)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Line = Annotated[str, Meta(max_length=MAX_CHAT)]
Player = Literal["human", "easy", "normal", "hard", "random"]  # never a name of code to run


class MessageError(SkirmishError):
    """What came from the other end is not a message of this protocol."""


class Message(Struct, frozen=True, kw_only=True, tag_field="say", tag=str.lower):
    """Its class's name is its tag. Text in it is the sender's: show it as `one_line`."""


class Clock(Struct, frozen=True):
    """Each person's time for the whole battle. It runs while their side is asked."""

    seconds: Annotated[int, Meta(ge=1, le=366 * 86_400)]
    per_round: Annotated[int, Meta(ge=0, le=366 * 86_400)] = 0  # added as each later round begins


class Arrangement(Struct, frozen=True):
    """What whoever starts a battle settles."""

    players: Annotated[tuple[Player, ...], Meta(min_length=2, max_length=MAX_SIDES)]  # by side
    budget: Annotated[int, Meta(ge=1, le=100_000)] | None = None  # None: no warbands are brought
    clock: Clock | None = None


# From a client


class Hello(Message, frozen=True):
    """Sent only once the certificate has been checked. No release may change its shape."""

    release: Word
    token: Word


class Start(Message, frozen=True):
    """Binary frames of `size` bytes in all follow: a save of the scenario, with no actions."""

    terms: Arrangement
    size: Count


class Sit(Message, frozen=True):
    """Takes the seat from any earlier connection. An onlooker fills in only the last four."""

    name: Name = ""  # empty keeps the last one
    contribution: Hex256 | None = None  # to the dice. A seat needs one, and only its first counts
    warband: Annotated[tuple[Character, ...], Meta(max_length=MAX_WARBAND)] = ()
    """In place of the side's own figures, if the terms have a budget. Only at a first `Sit`."""
    orders: Orders = NO_ORDERS
    game: Count = 0  # of the last `Began` that it holds
    number: Count = 0  # of the last `Told`
    events: Count = 0  # how many it holds
    chat: Count = 0  # the `index` of the last `Heard`


class Request(Message, frozen=True):
    """Serials rise from `Seated.handled`. One that is not above the last handled does nothing."""

    serial: Count


class Answer(Request, frozen=True):
    """As `Seat.answer`, to the decision of the `Told` with this `number`."""

    number: Count
    options: Annotated[tuple[Option, ...], Meta(min_length=1, max_length=16)]
    narration: Line = ""
    chosen: bool = True


class GiveOrders(Request, frozen=True):
    orders: Annotated[FigureOrders, Meta(max_length=MAX_FIGURES)]


class Cancel(Request, frozen=True):
    names: Annotated[tuple[Prose, ...], Meta(max_length=MAX_FIGURES)]


class Instruct(Request, frozen=True):
    """Changes this side's standing orders."""

    orders: Orders


class Undo(Request, frozen=True):
    pass


class Concede(Request, frozen=True):
    pass


class Chat(Request, frozen=True):
    text: Line


class Remedy(StrEnum):
    WAIT = "wait"  # gives the side more time
    BOT = "bot"  # `normal` plays the side for the rest of this game
    CLAIM = "claim"  # the side concedes


class Overtime(Request, frozen=True):
    """What an opponent does about a side that is `late`. Until then that side may still answer."""

    side: Word
    remedy: Remedy


class Rematch(Request, frozen=True):
    """After `Concluded`. Once every person has asked, the next game begins at the same seats."""

    contribution: Hex256


AnyRequest = Answer | GiveOrders | Cancel | Instruct | Undo | Concede | Chat | Overtime | Rematch
ToServer = Hello | Start | Sit | AnyRequest

# From the server


class Denial(StrEnum):
    RELEASE = "release"  # the two ends run different ones
    UNINVITED = "uninvited"  # a wrong token, or no such battle
    MALFORMED = "malformed"
    SCENARIO = "scenario"  # or the terms
    WARBAND = "warband"
    REPLACED = "replaced"  # the same invitation was used again, elsewhere
    FULL = "full"
    FAULT = "fault"  # the server's own

    @property
    def may_pass(self) -> bool:
        """Whether trying again may help."""
        return self in (Denial.FULL, Denial.FAULT)


class Refused(Message, frozen=True):
    """The last message of a connection. No release may change its shape."""

    cause: Denial
    text: Prose  # for the player


class Admitted(Message, frozen=True):
    """The token is the server's own, and the battle's id is free: `Start` may follow."""

    release: Word


class Started(Message, frozen=True):
    seats: Annotated[dict[Word, Word], Meta(max_length=MAX_SIDES)]  # each person's side's token
    watch: Word


class Phase(StrEnum):
    GATHERING = "gathering"  # until every person has sat down once
    PLAYING = "playing"
    OVER = "over"


class Chair(Struct, frozen=True, kw_only=True):
    """One side, as everyone sees it."""

    side: Word
    team: Word
    player: Player
    name: Name = ""
    taken: bool = False  # whether its person has ever sat down. True for a bot
    present: bool = False  # whether they are connected. True for a bot
    thinking: bool = False  # whether it is asked, and so whether its clock runs
    seconds: Seconds | None = None  # left on its clock as this was sent
    late: bool = False  # it is asked and has no time left: see `Overtime`
    rematch: bool = False  # whether it has asked for one


class Seating(Message, frozen=True):
    """Sent whenever anything in it changes, but for the running of a clock."""

    phase: Phase
    chairs: Annotated[tuple[Chair, ...], Meta(max_length=MAX_SIDES)]


class Welcome(Message, frozen=True):
    """It takes no seat, tells nobody, and costs the server little."""

    release: Word
    side: Word | None  # None for an onlooker
    title: Prose
    briefing: Prose
    terms: Arrangement
    game: Count  # 1, and one more for each rematch
    commitment: Hex256  # to this game's secret, made before any contribution was known
    seating: Seating
    waits_for_you: bool  # to sit down, or to answer


class Seated(Message, frozen=True):
    handled: Count  # the serial of this seat's last request that was stored
    contribution: Hex256 | None  # this seat's, as it counts in this game


class Began(Message, frozen=True):
    """Sent unless `Sit.game` is this one. A `Told` from event 0 follows."""

    game: Count
    id: Word  # for this game's saves
    scenario: bytes  # a save with no actions and no seed: art, players and warbands included
    commitment: Hex256
    contributions: Annotated[dict[Word, Hex256], Meta(max_length=MAX_SIDES)]  # by side


class Told(Message, frozen=True):
    """One update for this seat. After a `Sit` it may start anywhere up to `Sit.events`."""

    number: Count  # rises whenever the battle's events change, and never repeats at this table
    update: Update
    asked: bool  # whether the server waits for this person: no order of theirs will answer


class Done(Message, frozen=True):
    """It follows the `Told`s that the request caused. Unless it is refused, it is on the disk."""

    serial: Count
    refusal: Prose = ""  # if it changed nothing, why not
    reason: Refusal | None = None


class Heard(Message, frozen=True):
    index: Count  # from 1
    side: Word | None  # None for the server's own remarks, such as that a bot has taken a seat
    name: Name
    text: Line


class Concluded(Message, frozen=True):
    """It follows the last `Told`, and every later `Sit`."""

    game: Count
    record: bytes  # the whole save, with the secret revealed
    next_commitment: Hex256  # for a rematch


ToClient = (
    Refused
    | Admitted
    | Started
    | Welcome
    | Seated
    | Seating
    | Began
    | Told
    | Done
    | Heard
    | Concluded
)

_FROM_CLIENT = msgspec.json.Decoder(ToServer, dec_hook=decode_option)
_FROM_SERVER = msgspec.json.Decoder(ToClient, dec_hook=decode_option)


def encode(message: Message) -> str:
    """Raises UnicodeEncodeError for half a character, so make typed text `printable` first."""
    return msgspec.json.encode(message).decode()


def one_line(text: str) -> str:
    """Another machine's text, which then can neither work a terminal nor pass for a second line."""
    return " ".join(printable(text).split())


def from_client(frame: str | bytes) -> ToServer:
    """Raises MessageError."""
    message: ToServer = _decoded(frame, _FROM_CLIENT)
    return message


def from_server(frame: str | bytes) -> ToClient:
    """Raises MessageError. Only the shape is checked: events may yet be nonsense."""
    message: ToClient = _decoded(frame, _FROM_SERVER)
    if isinstance(message, Told):
        update = message.update
        return replace(message, update=replace(update, decision=plain(update.decision)))
    return message


def _decoded(frame: str | bytes, decoder: msgspec.json.Decoder[Any]) -> Any:
    text = frame.encode() if isinstance(frame, str) else frame
    try:
        require_decodable("it", text)
        require_shallow("it", text)
        return decoder.decode(text)
    except (msgspec.DecodeError, ValueError, LimitError, RecursionError) as error:
        raise MessageError(f"A message cannot be read: {printable(str(error)[:200])}.") from error
