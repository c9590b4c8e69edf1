/* Tableside.app's executable. Python runs inside this process, since macOS sends Finder's "open" event to,
   and takes the Dock's name and icon from, the bundle that holds the running executable. */

#include <Python.h>
#include <limits.h>
#include <mach-o/dyld.h>

static void require(PyStatus status) {
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
}

static void set_path(PyConfig *config, wchar_t **field, const char *contents, const char *inside) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", contents, inside);
    require(PyConfig_SetBytesString(config, field, path));
}

int main(int argc, char **argv) {
    char started_as[PATH_MAX], contents[PATH_MAX];
    uint32_t size = sizeof started_as;
    if (_NSGetExecutablePath(started_as, &size) != 0 || !realpath(started_as, contents)) {
        fputs("tableside: Cannot tell where the app is. Move it to the Applications folder.\n", stderr);
        return 1;
    }
    *strrchr(contents, '/') = '\0'; /* Tableside */
    *strrchr(contents, '/') = '\0'; /* MacOS */

    /* macOS may add a process number on the first start after a download. */
    if (argc > 1 && strncmp(argv[1], "-psn_", 5) == 0) {
        argv[1] = argv[0];
        argv++;
        argc--;
    }

    /* Python heeds these even when isolated, and Qt would load another installation's plug-ins. */
    unsetenv("PYTHONEXECUTABLE");
    unsetenv("__PYVENV_LAUNCHER__");
    unsetenv("QT_PLUGIN_PATH");
    unsetenv("QT_QPA_PLATFORM_PLUGIN_PATH");

    PyPreConfig early;
    PyPreConfig_InitPythonConfig(&early);
    early.isolated = 1;
    early.utf8_mode = 1; /* Finder sets no locale. */
    require(Py_PreInitialize(&early));

    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.isolated = 1;
    config.write_bytecode = 0; /* A new file would break the bundle's seal. */
    config.parse_argv = 0;
    set_path(&config, &config.home, contents, "Resources/python");
    /* multiprocessing starts this with Python's own options, -I and -B among them. */
    set_path(&config, &config.executable, contents, "Resources/python/bin/python3");
    require(PyConfig_SetBytesArgv(&config, argc, argv));
    require(PyConfig_SetBytesString(&config, &config.run_module, "tableside"));
    require(Py_InitializeFromConfig(&config));
    PyConfig_Clear(&config);
    return Py_RunMain();
}
