"""A process that stands for a fork, which its caller can't wait for. It passes on signals, and ends as the fork does.

Its arguments are the address of a server in forking.py, and then Python's. It starts very often, so it imports only
modules that are written in C.
"""

import _signal
import _socket
import marshal
import posix
import resource
import sys

STANDARD_STREAMS = (0, 1, 2)
INT_BYTES = 4
LIMITS = (resource.RLIMIT_AS, resource.RLIMIT_FSIZE)


def request_fork(address, arguments, descriptors, folder, environment):
    """Returns a socket. A byte that is sent to it is a signal for the fork, and closing it kills the fork."""
    link = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
    link.connect(address)
    limits = [(kind, resource.getrlimit(kind)) for kind in LIMITS]
    request = marshal.dumps((arguments, folder, environment, posix.getpgrp(), limits))
    packed = b"".join(descriptor.to_bytes(INT_BYTES, sys.byteorder) for descriptor in descriptors)
    link.sendmsg([request], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)])
    return link


def wait_for_status(link):
    """Negative for a signal, as in `subprocess`."""
    return int(link.recv(INT_BYTES))


def _relay(address, *arguments):
    link = request_fork(address, arguments, STANDARD_STREAMS, posix.getcwd(), posix.environ)
    for number in (_signal.SIGINT, _signal.SIGTERM):
        _signal.signal(number, lambda number, _: link.send(bytes([number])))
    for descriptor in STANDARD_STREAMS:
        posix.close(descriptor)
    status = wait_for_status(link)
    if status < 0:
        if status != -_signal.SIGKILL:
            _signal.signal(-status, _signal.SIG_DFL)
        posix.kill(posix.getpid(), -status)
    posix._exit(status)


if __name__ == "__main__":
    _relay(*sys.argv[1:])
