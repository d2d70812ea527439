#include <stdio.h>

#define MSG_FULL "the volume %s has no space remaining\n"

void appendBlock(const char *volume) { fprintf(stderr, MSG_FULL, volume); }

void createFile(const char *volume) { fprintf(stderr, MSG_FULL, volume); }

void checkVolume(const char *volume) {
  printf("verifying the superblock of %s: ", volume);
}

void checkBackup(const char *volume) {
  printf("verifying the superblock of %s: ", volume);
}

void reportOrphans(int count) {
  printf("found %d orphaned inodes\n", count);
}
