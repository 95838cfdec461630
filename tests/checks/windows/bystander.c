/* bystander FILE holds the file open, as an editor or a game does, until its standard input ends. */
#include <stdio.h>

int main(int argc, char** argv) {
    FILE* const file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (file == NULL)
        return 1;
    puts("holding");
    fflush(stdout);
    while (getchar() != EOF)
        continue;
    return fclose(file);
}
