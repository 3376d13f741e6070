#pragma once

// A DLL exports only what it names. Elsewhere a shared library exports all that it does not hide.
#ifdef _WIN32
#define BAKE_DETAIL_EXPORTED __declspec(dllexport)
#define BAKE_DETAIL_HIDDEN
#define BAKE_DETAIL_BEGIN_HIDDEN
#define BAKE_DETAIL_END_HIDDEN
#else
#define BAKE_DETAIL_EXPORTED [[gnu::used, gnu::visibility("default")]]
#define BAKE_DETAIL_HIDDEN [[gnu::visibility("hidden")]]
#define BAKE_DETAIL_BEGIN_HIDDEN _Pragma("GCC visibility push(hidden)")
#define BAKE_DETAIL_END_HIDDEN _Pragma("GCC visibility pop")
#endif
