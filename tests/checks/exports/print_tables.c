/* Prints the tables of level.h, a row a line, with strings in hexadecimal. */
#include "level.h"
#include "level.h" /* a second time must do no harm */

#include <stdio.h>

static void print_text(const char* text) {
    printf(" x");
    for (; *text != 0; ++text)
        printf("%02x", (unsigned)(unsigned char)*text);
}

static void print_triple(const levelc_fixed* v) { printf(" %ld %ld %ld", (long)v[0], (long)v[1], (long)v[2]); }

int main(void) {
    const levelc_level* const level = &level_level;
    for (uint32_t i = 0; i < level->texture_count; ++i) {
        printf("texture");
        print_text(level->textures[i].name);
        printf("\n");
    }
    for (uint32_t i = 0; i < level->entity_count; ++i) {
        const levelc_entity* const entity = &level->entities[i];
        printf("entity %ld %ld", (long)entity->type, (long)entity->target);
        print_triple(entity->position);
        printf(" %lu %lu\nkeys", (unsigned long)entity->first_face, (unsigned long)entity->face_count);
        for (uint32_t k = entity->first_key; k < entity->first_key + entity->key_count; ++k) {
            print_text(level->keys[k].name);
            print_text(level->keys[k].value);
        }
        printf("\n");
    }
    for (uint32_t i = 0; i < level->brush_count; ++i) {
        const levelc_brush* const brush = &level->brushes[i];
        printf("brush %ld %lu", (long)brush->owner, (unsigned long)brush->contents);
        for (uint32_t k = brush->first_plane; k < brush->first_plane + brush->plane_count; ++k) {
            print_triple(level->planes[k].normal);
            printf(" %lld", (long long)level->planes[k].distance);
        }
        printf("\n");
    }
    return 0;
}
