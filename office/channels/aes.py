"""The AES that Tencent's platforms wrap media and callbacks in, a chunk at a time."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from office.channels.base import Refused

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers import Cipher

LONGEST_PAD = 32


def encrypt(chunks: Iterable[bytes], key: bytes) -> Iterator[bytes]:
    """WeChat's way: ECB, with PKCS#7."""
    encryptor, size = _cipher(key).encryptor(), 0
    for chunk in chunks:
        size += len(chunk)
        yield encryptor.update(chunk)
    pad = 16 - size % 16
    yield encryptor.update(bytes([pad]) * pad) + encryptor.finalize()


def decrypt(chunks: Iterable[bytes], key: bytes) -> Iterator[bytes]:
    """WeCom pads to 32 bytes and WeChat to 16, so the last 32 are held back until the end shows which."""
    decryptor, tail, size = _cipher(key).decryptor(), b"", 0
    for chunk in chunks:
        size += len(chunk)
        plain = tail + decryptor.update(chunk)
        yield plain[:-LONGEST_PAD]
        tail = plain[-LONGEST_PAD:]
    pad = tail[-1] if tail else 0
    if size % 16 or not 0 < pad <= len(key) or not tail.endswith(bytes([pad]) * pad):
        raise Refused("it is damaged, or came with the wrong key")
    yield tail[:-pad]


def _cipher(key: bytes) -> "Cipher[Any]":
    """A key of 16 bytes is WeChat's, for ECB. One of 32 is WeCom's, for CBC from its own first half."""
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

    if len(key) not in (16, 32):
        raise Refused("it came with a key that cannot be used")
    return Cipher(algorithms.AES(key), modes.ECB() if len(key) == 16 else modes.CBC(key[:16]))
