// The names that <windows.h> takes for itself, of those that a library might want.
#pragma once

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define ERROR 0
#define OPAQUE 2
#define DELETE 0x10000
#define INFINITE 0xFFFFFFFF
#define IN
#define OUT
