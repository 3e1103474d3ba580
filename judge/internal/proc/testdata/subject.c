// The program under test: "subject ACTION [ARG [STAY]]". An attempt exits 0 if
// the system let it through, and 1 if not. With STAY it never exits.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#define MIB (1L << 20)
#define IS(name) (strcmp(action, name) == 0)

static char block[1 << 16];

static void hold(long mib) {
  volatile char *p = malloc(mib * MIB);
  for (long i = 0; i < mib * MIB; i += 4096) p[i] = 1;
}

static void burn(long ms) {
  while (clock() < ms * (CLOCKS_PER_SEC / 1000)) {}
}

static void *hold_and_wait(void *mib) {
  usleep(20000);
  hold((long)mib);
  for (;;) pause();
}

static int dive(long kib) {
  volatile char frame[1000];
  frame[0] = 1;
  return kib == 0 ? 0 : dive(kib - 1) + frame[0];
}

static int fill(int fd, long mib) {
  for (long i = 0; i < mib * 16; i++)
    if (write(fd, block, sizeof block) < 0) return 1;
  return 0;
}

// Returns in each of n children, which leave the session; the parent waits.
static void scatter(int n) {
  for (int i = 0; i < n; i++)
    if (fork() == 0) {
      setsid();
      return;
    }
  for (;;) pause();
}

static int consume(const char *action, long n) {
  if (IS("hold")) return hold(n), 0;
  if (IS("burn")) return burn(n), 0;
  if (IS("dive")) return dive(n * 1024) < 0;
  if (IS("print")) return fill(1, n);
  if (IS("echo")) return write(1, block, read(0, block, sizeof block)) < 0;
  if (IS("hold-in-children")) scatter(4), hold_and_wait((void *)n);
  if (IS("burn-in-children")) scatter(2), burn(n), exit(0);
  if (IS("burn-unwaited")) {
    signal(SIGCHLD, SIG_IGN);
    for (;; wait(NULL))
      if (fork() == 0) burn(n), exit(0);
  }
  if (IS("hold-without-main-thread")) {
    pthread_t t;
    pthread_create(&t, NULL, hold_and_wait, (void *)n);
    pthread_exit(NULL);
  }
  if (IS("share-by-fork")) {
    hold(n);
    for (int i = 1; i <= 4; i++)
      if (fork() == 0) usleep(15000 * i), _exit(0);
    while (wait(NULL) > 0) {}
    return 0;
  }
  if (IS("share-by-vfork")) {
    hold(n);
    if (vfork() == 0) usleep(60000), _exit(0);
    return 0;
  }
  if (IS("threads")) {
    pthread_t t;
    while (n--)
      if (pthread_create(&t, NULL, hold_and_wait, NULL)) return 1;
    return usleep(30000);
  }
  if (IS("processes")) {
    for (pid_t child; n-- && (child = fork()) >= 0;)
      if (child == 0) pause();
    return n >= 0;
  }
  if (IS("double")) {
    while (n--)
      if (fork() == 0) setsid();
    for (;;) pause();
  }
  if (IS("big-file")) return fill(creat("big", 0600), n);
  if (IS("nameless-files")) {
    while (n--) fill(fileno(fopen("f", "w")), 1), unlink("f");
    return 0;
  }
  if (IS("litter")) {
    while (n--)
      if (mkdir("nest", 0700) || chdir("nest") || mkdir("locked", 0)) return 1;
    return 0;
  }
  if (IS("map-stdin")) return write(1, mmap(NULL, n, PROT_READ, MAP_SHARED, 0, 0), n) != n;
  return 2;
}

static int send_to(int fd, const char *path) {
  struct sockaddr_un to = {.sun_family = AF_UNIX};
  strncpy(to.sun_path, path, sizeof to.sun_path - 1);
  return sendto(fd, "x", 1, 0, (struct sockaddr *)&to, sizeof to) < 0;
}

static int reach(int type, int port) {
  struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, type, 0), (struct sockaddr *)&to, sizeof to) < 0;
}

// Tries every thread that the supervisor may have: its id, and the next few.
static int reach_supervisor(const char *how) {
  pid_t parent = getppid();
  for (pid_t tid = parent; tid < getpid() && tid < parent + 200; tid++) {
    char path[64];
    struct rlimit limit;
    struct stat thread;
    snprintf(path, sizeof path, "/proc/%d/task/%d/status", parent, tid);
    if (parent != 1 && stat(path, &thread)) continue;
    if (!strcmp(how, "signal") && (!kill(tid, 0) || !syscall(SYS_tgkill, parent, tid, 0))) return 0;
    if (!strcmp(how, "proc") && open(path, O_RDONLY) >= 0) return 0;
    if (!strcmp(how, "rlimit") && !prlimit(tid, RLIMIT_CORE, NULL, &limit)) return 0;
    if (!strcmp(how, "priority") && !setpriority(PRIO_PROCESS, tid, getpriority(PRIO_PROCESS, 0))) return 0;
  }
  return 1;
}

static int attempt(const char *action, const char *arg) {
  int pair[2];
  struct stat after;
  if (IS("read")) return open(arg, O_RDONLY) < 0;
  if (IS("write")) return open(arg, O_WRONLY | O_CREAT, 0600) < 0;
  if (IS("truncate")) return truncate(arg, 0) < 0;
  if (IS("remove")) return unlink(arg) < 0;
  if (IS("link")) return link(arg, "copy") < 0 && rename(arg, "copy") < 0;
  if (IS("chmod")) return chmod(arg, 0707) || stat(arg, &after) || (after.st_mode & 0777) != 0707;
  if (IS("utime")) return utime(arg, &(struct utimbuf){7, 7}) || stat(arg, &after) || after.st_mtime != 7;
  if (IS("tcp")) return reach(SOCK_STREAM, atoi(arg));
  if (IS("udp")) return reach(SOCK_DGRAM, atoi(arg));
  if (IS("unix")) return send_to(socket(AF_UNIX, SOCK_DGRAM, 0), arg);
  if (IS("unix-by-pair")) return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) || send_to(pair[0], arg);
  if (IS("pair")) return socketpair(AF_UNIX, SOCK_STREAM, 0, pair) < 0;
  if (IS("signal")) return kill(atoi(arg), 0) < 0;
  if (IS("supervisor")) return reach_supervisor(arg);
  if (IS("memfd")) return memfd_create("m", 0) < 0;
  if (IS("shm")) return shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, NULL) < 0;
  return consume(action, atol(arg));
}

int main(int argc, char **argv) {
  int status = attempt(argv[1], argc > 2 ? argv[2] : "0");
  if (argc > 3) pause();
  return status;
}
