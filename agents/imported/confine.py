"""Run as a program: gives up nearly every right, and then runs one Python script in the same process.

Landlock decides which files and ports can be reached. A seccomp list of allowed calls closes the rest: other
processes, signals, local sockets and a file's permissions. Neither needs a privilege, both bind root, and
neither can be undone. If either cannot be applied this raises, and the script never starts.
"""

import errno
import fcntl
import json
import os
import resource
import runpy
import socket
import sys
import sysconfig
import termios
from pathlib import Path

import pyseccomp as seccomp
from py_landlock import AccessFs, Landlock

LANDLOCK_WITH_PORTS = 4  # Linux 6.7

LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/etc/ld.so.cache")
FOR_THE_WEB = (
    *("/etc/hosts", "/etc/nsswitch.conf", "/etc/resolv.conf"),
    *("/etc/ssl/certs", "/usr/share/ca-certificates", "/etc/pki/tls/certs", "/etc/pki/ca-trust"),
)
CALLS = """
    read readv pread64 write writev pwrite64 open openat close lseek dup dup2 dup3 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir
    unlink unlinkat rename renameat renameat2 brk mmap mremap munmap mprotect futex getrandom uname sysinfo
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday poll ppoll select pselect6
    getpid gettid getuid geteuid getgid getegid sched_getaffinity sched_yield
"""
NETWORK_CALLS = "connect getsockname getpeername getsockopt recvfrom recvmsg shutdown"
# What http.client and the resolver set: NODELAY and the two RECVERRs. Others let root alter the firewall.
SOCKET_OPTIONS = {socket.IPPROTO_TCP: socket.TCP_NODELAY, socket.IPPROTO_IP: 11, socket.IPPROTO_IPV6: 25}


def limit_files_and_ports(folder: Path, scratch: Path, ports: list[int], office: Path) -> None:
    python = (sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib")
    wanted = (
        Path(path).resolve() for path in (str(folder), *python, *LIBRARIES, *(FOR_THE_WEB if ports else ()))
    )
    rules = Landlock()
    if rules.abi_version < LANDLOCK_WITH_PORTS:
        raise OSError("This kernel's Landlock is too old.")
    for path in filter(Path.exists, wanted):
        if office.is_relative_to(path):
            raise OSError(f"The data folder is inside {path}, which a script must be able to read.")
        listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
        rules.add_path_rule(path, access=AccessFs.READ_FILE | listing)
    writing = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    rules.add_path_rule(os.devnull, access=writing)
    rules.add_path_rule(scratch, access=writing | AccessFs.MAKE_REG | AccessFs.REMOVE_FILE)
    if ports:
        rules.allow_network(*ports, bind=False)
    rules.apply()


def limit_calls(*, network: bool) -> None:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))

    def allow(name: str, *only_if: seccomp.Arg) -> None:
        calls.add_rule(seccomp.ALLOW, name, *only_if)

    for name in CALLS.split():
        allow(name)
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))  # F_SETOWN would signal another process
    if network:
        for name in NETWORK_CALLS.split():
            allow(name)
        for command in (termios.FIONBIO, termios.FIONREAD):
            allow("ioctl", seccomp.Arg(1, seccomp.EQ, command))
        for level, option in SOCKET_OPTIONS.items():
            allow("setsockopt", seccomp.Arg(1, seccomp.EQ, level), seccomp.Arg(2, seccomp.EQ, option))
        # Landlock watches only plain TCP, and only in `connect`, which Fast Open skips. UDP looks up names.
        for name in ("sendto", "sendmmsg"):
            allow(name, seccomp.Arg(3, seccomp.MASKED_EQ, socket.MSG_FASTOPEN, 0))
        kinds = {socket.SOCK_STREAM: socket.IPPROTO_TCP, socket.SOCK_DGRAM: socket.IPPROTO_UDP}
        for family in (socket.AF_INET, socket.AF_INET6):
            for kind, protocol in kinds.items():
                of_kind = (seccomp.Arg(0, seccomp.EQ, family), seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, kind))
                for named in (0, protocol):
                    allow("socket", *of_kind, seccomp.Arg(2, seccomp.EQ, named))
    calls.load()


def main() -> None:
    _, orders, script, *arguments = sys.argv
    given = json.loads(orders)
    for name, most in given["limits"].items():
        resource.setrlimit(getattr(resource, name), (most, most))
    limit_files_and_ports(Path(given["folder"]), Path.cwd(), given["ports"], Path(given["office"]))
    limit_calls(network=bool(given["ports"]))
    sys.argv = [script, *arguments]
    sys.path[:0] = [str(Path(script).parent), given["root"]]
    runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    main()
