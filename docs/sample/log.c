#include "log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

void log_write(const char *level, const char *format, ...) {
  struct timespec now;
  char stamp[32];
  timespec_get(&now, TIME_UTC);
  strftime(stamp, sizeof stamp, "%F %T", gmtime(&now.tv_sec));
  fprintf(stderr, "%s.%03ld %-5s ", stamp, now.tv_nsec / 1000000, level);

  va_list args;
  va_start(args, format);
  vfprintf(stderr, format, args);
  va_end(args);
  fputc('\n', stderr);
}
