// A Windows host that unloads the library must find it still there, as its clock is still running.

#include <windows.h>

int main(void) {
    HMODULE library = LoadLibraryA("counterplay_c.dll");
    void *(*open)(const char *) = (void *)GetProcAddress(library, "counterplay_game_bundled");
    return !(open && open("sticks") && FreeLibrary(library) && GetModuleHandleA("counterplay_c.dll"));
}
