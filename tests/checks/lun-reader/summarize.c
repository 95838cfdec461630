/* Reads a .lun from standard input through lun.h, and prints its counts and a checksum of every field.
 * For ARM it is built with no C library, so that a call to one, or to floating point, fails to link. */
#include "lun.h"

#ifdef __arm__
static long system_call(long number, long first, const void* second, size_t third) {
    register long r7 __asm__("r7") = number;
    register long r0 __asm__("r0") = first;
    register const void* r1 __asm__("r1") = second;
    register size_t r2 __asm__("r2") = third;
    __asm__ volatile("svc 0" : "+r"(r0) : "r"(r7), "r"(r1), "r"(r2) : "memory");
    return r0;
}
static long read(int file, void* bytes, size_t size) { return system_call(3, file, bytes, size); }
static long write(int file, const void* bytes, size_t size) { return system_call(4, file, bytes, size); }
int main(void);
void _start(void) { system_call(1, main(), NULL, 0); }
#else
#include <unistd.h>
#endif

static uint32_t words[1 << 20];
static uint32_t checksum;

static void add(uint32_t value) { checksum = checksum * 31 + value; }

static void add_vertex(const lun_vertex* vertex) {
    add((uint32_t)vertex->x);
    add((uint32_t)vertex->y);
    add((uint32_t)vertex->z);
}

static void add_face(const lun_face* face) {
    for (int i = 0; i < 3; ++i)
        add(face->vertices[i]);
    for (int i = 0; i < 3; ++i)
        add((uint32_t)face->u[i]);
    for (int i = 0; i < 3; ++i)
        add((uint32_t)face->v[i]);
    add(face->texture);
}

static void add_entity(const lun_entity* entity) {
    add(entity->type);
    add((uint32_t)entity->angle);
    add_vertex(&entity->position);
    add(entity->param1);
    add(entity->param2);
}

static int print_hex(uint32_t value) {
    char line[9];
    for (int i = 0; i < 8; ++i)
        line[i] = "0123456789abcdef"[(value >> (28 - 4 * i)) & 15];
    line[8] = '\n';
    return write(1, line, sizeof line) == sizeof line;
}

int main(void) {
    size_t size = 0;
    for (long count; (count = read(0, (char*)words + size, sizeof words - size)) > 0;)
        size += (size_t)count;

    lun_level level;
    if (lun_open(&level, words, size) != LUN_OK)
        return 1;
    for (uint32_t i = 0; i < level.texture_count; ++i)
        for (const char* letter = level.textures[i].name; *letter; ++letter)
            add((uint8_t)*letter);
    for (uint32_t i = 0; i < level.vertex_count; ++i)
        add_vertex(&level.vertices[i]);
    for (uint32_t i = 0; i < level.face_count; ++i)
        add_face(&level.faces[i]);
    for (uint32_t i = 0; i < level.entity_count; ++i)
        add_entity(&level.entities[i]);

    return !(print_hex(level.texture_count) && print_hex(level.vertex_count) && print_hex(level.face_count) &&
             print_hex(level.entity_count) && print_hex(checksum));
}
