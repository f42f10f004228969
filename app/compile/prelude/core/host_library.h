// The C library that only host code may call. It is declared so that a kernel which calls it gets the right error, and
// so that simple host code is checked. Nothing here is ever run.
#pragma once

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define EOF (-1)
typedef long time_t;
typedef struct _IO_FILE FILE;

extern "C" {
extern FILE *stdin, *stdout, *stderr;
FILE* fopen(const char*, const char*);
int fclose(FILE*), fflush(FILE*), fgetc(FILE*), fputc(int, FILE*), fputs(const char*, FILE*);
int puts(const char*), putchar(int), getchar();
int fprintf(FILE*, const char*, ...), sprintf(char*, const char*, ...), snprintf(char*, size_t, const char*, ...);
int scanf(const char*, ...), fscanf(FILE*, const char*, ...), sscanf(const char*, const char*, ...);
char* fgets(char*, int, FILE*);
size_t fread(void*, size_t, size_t, FILE*), fwrite(const void*, size_t, size_t, FILE*);
void perror(const char*);

[[noreturn]] void exit(int), abort();
void *calloc(size_t, size_t), *realloc(void*, size_t);
void qsort(void*, size_t, size_t, int (*)(const void*, const void*));
int rand(), atoi(const char*);
void srand(unsigned);
long atol(const char*);
double atof(const char*);
time_t time(time_t*);

size_t strlen(const char*);
int strcmp(const char*, const char*), strncmp(const char*, const char*, size_t), memcmp(const void*, const void*, size_t);
char *strcpy(char*, const char*), *strncpy(char*, const char*, size_t), *strcat(char*, const char*);
void* memmove(void*, const void*, size_t);
}

namespace std {
using ::abort, ::atof, ::atoi, ::atol, ::calloc, ::exit, ::fclose, ::fflush, ::fgetc, ::fgets, ::FILE, ::fopen;
using ::fprintf, ::fputc, ::fputs, ::fread, ::fscanf, ::fwrite, ::getchar, ::memcmp, ::memmove, ::perror, ::putchar;
using ::puts, ::qsort, ::rand, ::realloc, ::scanf, ::snprintf, ::sprintf, ::srand, ::sscanf, ::strcat, ::strcmp;
using ::strcpy, ::strlen, ::strncmp, ::strncpy, ::time, ::time_t;
}
