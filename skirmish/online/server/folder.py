"""A server's data folder: its lock, and the certificate and token that make up its address."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from filelock import FileLock, Timeout

from skirmish.errors import SkirmishError
from skirmish.files.atomic import write_through
from skirmish.online.invitations import TOKEN_LETTERS, fingerprint_of, new_token
from skirmish.resources import user_dir

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
_LOCK_PATIENCE_SECONDS = 1  # a server that has just been killed may take a moment to let go


class Identity(NamedTuple):
    tls: ssl.SSLContext
    fingerprint: str
    token: str  # kept as it is, since the address is printed at every start


def default_folder() -> Path:
    return user_dir() / "server"


@contextmanager
def held(folder: Path) -> Iterator[Identity]:
    """Makes the folder and its identity if need be, and keeps other servers out of it."""
    lock = FileLock(folder / "server.lock", _LOCK_PATIENCE_SECONDS, thread_local=False)
    try:
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise SkirmishError(
            f"{folder}: another server is using this folder. Stop it, or name another folder."
        ) from None
    except (OSError, ValueError) as error:
        raise SkirmishError(
            f"{folder}: a server cannot keep its battles here "
            f"({getattr(error, 'strerror', error)}). Name a folder that can be written."
        ) from error
    try:
        yield _identity(folder)
    finally:
        lock.release()


def _identity(folder: Path) -> Identity:
    pem, token_file = folder / "identity.pem", folder / "address.token"
    if not pem.exists():
        _write_private(pem, _self_signed())
    if not token_file.exists():
        _write_private(token_file, new_token().encode())
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.minimum_version = ssl.TLSVersion.TLSv1_3
    tls.num_tickets = 0  # nobody resumes a session, and they can hang a client that uses threads
    try:
        tls.load_cert_chain(pem, password="")
        certificate = x509.load_pem_x509_certificate(pem.read_bytes())
    except (ssl.SSLError, ValueError) as error:
        raise SkirmishError(
            f"{pem}: this is not a key and its certificate. Put back a copy. If you delete it, "
            "a new one is made, and no earlier invitation will work."
        ) from error
    token = token_file.read_bytes().decode("utf-8-sig", "replace").strip().lower()
    if len(token) != TOKEN_LETTERS or not (token.isascii() and token.isalnum()):
        raise SkirmishError(
            f"{token_file}: this is not a token. Delete it, and the server gets a new address."
        )
    der = certificate.public_bytes(serialization.Encoding.DER)
    return Identity(tls, fingerprint_of(der), token)


def _self_signed() -> bytes:
    """It never expires, since a new one would void every invitation."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "skirmish")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2020, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(9999, 12, 31, tzinfo=UTC),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)


def _write_private(path: Path, content: bytes) -> None:
    """As `write_atomically`, whose draft anyone could read for a moment."""
    draft = path.with_suffix(".part")
    draft.unlink(missing_ok=True)
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE)) as file:
        write_through(file, content)
    draft.replace(path)
