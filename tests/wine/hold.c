/* hold FILE COMMAND: runs a command while FILE is open as in a spreadsheet, for others to read only. */
#include <stdlib.h>
#include <windows.h>

int main(int count, char **arguments) {
    if (count != 3) return 100;
    HANDLE file = CreateFileA(arguments[1], GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL,
                              OPEN_EXISTING, 0, NULL);
    return file == INVALID_HANDLE_VALUE ? 101 : system(arguments[2]);
}
