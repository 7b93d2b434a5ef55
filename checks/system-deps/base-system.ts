const words = (text: string) => text.trim().split(/\s+/);

/** Programs that need no entry, by where they come from. docs/system-dependencies.md has the same list. */
export const BASE_SYSTEM = {
  posix: words(`
    at awk basename batch bc cal cat chgrp chmod chown cksum cmp comm compress cp crontab csplit cut date dd df diff
    dirname du ed env ex expand expr file find fold fuser getconf grep head iconv id ipcrm ipcs join link ln locale
    localedef logger logname lp ls mailx man mesg mkdir mkfifo more mv newgrp nice nl nohup od paste patch pathchk
    pax pr ps readlink realpath renice rm rmdir sed sh sleep sort split strings stty tabs tail tee timeout touch
    tput tr tsort tty uname uncompress unexpand uniq unlink uudecode uuencode vi wc who write xargs zcat`),
  coreutils: words(`
    arch b2sum base32 base64 basenc chroot dir dircolors factor fmt groups hostid install md5sum mknod mktemp nproc
    numfmt printenv ptx seq sha1sum sha224sum sha256sum sha384sum sha512sum shred shuf stat stdbuf sum sync tac
    truncate uptime users whoami yes`),
  common: words("bash clear cmd dash egrep fgrep getopt gunzip gzip hostname su sudo tar which"),
};
