/* Tableside.exe, and tableside.com for the console. Python runs inside this process, so the task
   bar, Task Manager and the exit status are all the app's own. The build defines PYTHON_DLL. */
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768

static int refuse(const wchar_t *library, DWORD error) {
    static wchar_t message[LONGEST_PATH + 512];
    _snwprintf(message, ARRAYSIZE(message) - 1,
               L"Tableside cannot load %ls (Windows error %lu).\n\n"
               L"If it came as a .zip, extract the whole .zip and start Tableside from there. "
               L"Otherwise run the setup again.\n",
               library, error);
#ifdef CONSOLE
    fputws(message, stderr);
#else
    MessageBoxW(NULL, message, L"Tableside", MB_ICONERROR);
#endif
    return 1;
}

int wmain(int count, wchar_t **given) {
    static wchar_t library[LONGEST_PATH + 64];
    GetModuleFileNameW(NULL, library, LONGEST_PATH);
    wchar_t *name = wcsrchr(library, L'\\');
    wcscpy(name ? name + 1 : library, L"runtime\\" PYTHON_DLL);

    /* Neither PATH nor the current folder is searched for what Python links to. */
    HMODULE python =
        LoadLibraryExW(library, NULL, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32);
    int (*run)(int, wchar_t **) = python ? (void *)GetProcAddress(python, "Py_Main") : NULL;
    if (!run) return refuse(library, GetLastError());

    /* -B: a file that the setup did not install would outlive the uninstaller. */
    wchar_t *ours[] = {given[0], L"-I", L"-B", L"-c", L"import tableside_start; tableside_start.main()"};
    int total = ARRAYSIZE(ours) + count - 1;
    wchar_t **arguments = calloc(total + 1, sizeof *arguments);
    if (!arguments) return refuse(library, ERROR_OUTOFMEMORY);
    memcpy(arguments, ours, sizeof ours);
    memcpy(arguments + ARRAYSIZE(ours), given + 1, (count - 1) * sizeof *arguments);
    return run(total, arguments);
}
