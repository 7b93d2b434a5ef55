const words = (text: string) => text.trim().split(/\s+/);

/** Programs that need no entry, by where they come from. docs/system-dependencies.md has the same list. */
export const BASE_SYSTEM = {
  posix: words(`
    awk basename bc cat chgrp chmod chown cksum cmp comm cp csplit cut date dd df diff dirname du ed env expand expr
    file find fold getconf grep head iconv id join link ln locale logger logname ls man mkdir mkfifo more mv nice nl
    nohup od paste patch pathchk pr ps readlink realpath renice rm rmdir sed sh sleep sort split stty tabs tail tee
    timeout touch tput tr tsort tty uname unexpand uniq unlink wc who xargs zcat`),
  coreutils: words(`
    arch b2sum base32 base64 basenc chroot dir dircolors factor fmt groups hostid install md5sum mknod mktemp nproc
    numfmt printenv ptx seq sha1sum sha224sum sha256sum sha384sum sha512sum shred shuf stat stdbuf sum sync tac
    truncate uptime users whoami yes`),
  common: words("bash clear cmd dash egrep fgrep getopt gunzip gzip hostname su sudo tar which"),
};
