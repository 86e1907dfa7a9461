#include "golden/judge.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/outfile.h"
#include "doc/source.h"
#include "golden/svg_compare.h"
#include "image/png_file.h"

#include <string.h>

static const char MOTION_FILE[] = "motion.txt";

void verdict_worsen(Verdict *verdict, Outcome outcome)
{
    verdict->outcome = outcome > verdict->outcome ? outcome : verdict->outcome;
}

static void note(const Trial *trial, const char *file, const char *finding)
{
    text_printf(&trial->verdict->findings, "%s%s: %s\n", trial->update ? "wrote " : "", file,
                finding);
    verdict_worsen(trial->verdict, trial->update ? OUTCOME_UPDATED : OUTCOME_FAILED);
}

/* Notes that a golden is wrong or missing, and on an update puts it right. */
static void settle(const Trial *trial, const char *file, const char *finding, const Text *contents)
{
    if (!trial->update || outfile_save(path_join(contents->arena, trial->folder, file), contents,
                                       OUTFILE_WRITE, trial->log))
        note(trial, file, finding);
}

static bool load(const Trial *trial, const char *file, Text *contents)
{
    const char *path = path_join(contents->arena, trial->folder, file);
    return file_exists(path) && file_load(path, LIMIT_PNG_BYTES, contents, trial->log, NOWHERE);
}

static const char *missing(const Trial *trial)
{
    return trial->update ? "it is new" : "there is no such golden; --update writes it";
}

void trial_motion(Trial *trial, Arena *scratch, const MotionRecord *record)
{
    Text stored = {.arena = scratch}, differences = stored, fresh = stored;
    bool exists = load(trial, MOTION_FILE, &stored);
    MotionRecord then;
    /* An update replaces a damaged file, but not one of a later version. */
    Log *complaints =
        trial->update && !motion_is_newer(text_string(&stored)) ? NEW(scratch, Log) : trial->log;
    const Source *source =
        exists ? source_decode(scratch, path_join(scratch, trial->folder, MOTION_FILE),
                               text_string(&stored), stored.count, complaints)
               : NULL;
    if (source && motion_read(scratch, source, &then, complaints)) {
        trial->libraries_then = string_printf(trial->verdict->findings.arena, "%s", then.libraries);
        trial->motion_same = motion_compare(&then, record, &differences);
    }
    if (trial->motion_same || log_failed(trial->log))
        return;
    motion_write(&fresh, record);
    settle(trial, MOTION_FILE, exists ? "the motion changed" : missing(trial), &fresh);
    text_add(&trial->verdict->findings, text_string(&differences));
}

static Text encoded(Arena *scratch, Arena *arena, Image image, bool small)
{
    Text file = {.arena = scratch}, kept = {.arena = arena};
    bool alpha = false;
    for (size_t at = 0; at < image_area(image); at++)
        alpha |= image.pixels[at] >> 24 != 255;
    png_encode(image, alpha, small, NULL, &file);
    text_bytes(&kept, file.items, file.count);
    return kept;
}

static void keep_evidence(const Trial *trial, Arena *scratch, const char *file, const Text *stored,
                          const Shot *shot, const Comparison *comparison)
{
    Arena *arena = trial->verdict->findings.arena;
    Evidence evidence = {
        .name = file,
        .summary = string_printf(arena, "%s", comparison->summary),
        .expected = {.arena = arena},
        .actual = encoded(scratch, arena, image_from_deep(scratch, shot->pixels), false)};
    text_bytes(&evidence.expected, stored->items, stored->count);
    if (comparison->picture.pixels)
        evidence.difference = encoded(scratch, arena, comparison->picture, false);
    PUSH(arena, trial->verdict->evidence, evidence);
}

static Comparison try_picture(Trial *trial, Arena *scratch, const char *file, const Shot *shot)
{
    Text stored = {.arena = scratch}, fresh = stored;
    DeepImage then;
    Comparison comparison = {.summary = missing(trial)};
    Log *complaints =
        trial->update ? NEW(scratch, Log) : trial->log; /* an update replaces a damaged picture */
    if (load(trial, file, &stored)) {
        if (png_decode(scratch, &stored, path_join(scratch, trial->folder, file), &then, complaints,
                       NOWHERE))
            comparison = pictures_compare(scratch, then, shot->pixels, trial->tolerance);
        else
            comparison.summary = "it was damaged";
    }
    if (comparison.alike || log_failed(trial->log))
        return comparison;
    trial->pictures_changed |= stored.count > 0;
    if (trial->update)
        fresh = encoded(scratch, scratch, image_from_deep(scratch, shot->pixels), true);
    else
        keep_evidence(trial, scratch, file, &stored, shot, &comparison);
    settle(trial, file, comparison.summary, &fresh);
    return comparison;
}

void trial_shot(Trial *trial, Arena *scratch, const Shot *shot)
{
    Arena *arena = trial->verdict->findings.arena;
    Text stem = {.arena = scratch}, stored = stem, fresh = stem;
    text_number(&stem, shot->time, 4);
    const char *picture = string_printf(arena, "%ss.png", stem.items),
               *figure = string_printf(arena, "%ss.svg", stem.items);
    if (trial->files.count && string_equal(LAST(trial->files), figure))
        return;
    PUSH(arena, trial->files, picture);
    PUSH(arena, trial->files, figure);
    Comparison comparison = try_picture(trial, scratch, picture, shot);
    const char *difference =
        load(trial, figure, &stored)
            ? svg_difference(scratch, text_string(&stored), shot->svg, trial->tolerance.exact)
            : missing(trial);
    /* A change that a loosened tolerance forgave in the pixels shows in the SVG too. */
    bool loosened =
        trial->tolerance.threshold > DEFAULT_THRESHOLD || trial->tolerance.max_pixels > 0;
    if (!difference || log_failed(trial->log) ||
        (stored.count && loosened && comparison.alike && !comparison.identical))
        return;
    text_add(&fresh, shot->svg);
    settle(trial, figure, difference, &fresh);
}

static bool is_left_over(const Trial *trial, const char *name)
{
    const char *rest = name + strspn(name, "0123456789.");
    bool left = rest > name && (string_equal(rest, "s.png") || string_equal(rest, "s.svg"));
    for (size_t k = 0; k < trial->files.count && left; k++)
        left = !string_equal(trial->files.items[k], name);
    return left;
}

void trial_conclude(Trial *trial, Arena *scratch, const MotionRecord *record)
{
    Text *findings = &trial->verdict->findings, fresh = {.arena = scratch};
    Names names = {0};
    folder_list(scratch, trial->folder, &names);
    EACH (const char *, name, names) {
        if (!is_left_over(trial, *name))
            continue;
        if (trial->update && !file_remove(path_join(scratch, trial->folder, *name), trial->log))
            return;
        text_printf(findings, "%s%s: that time is no longer tested\n",
                    trial->update ? "removed " : "", *name);
        verdict_worsen(trial->verdict, trial->update ? OUTCOME_UPDATED : OUTCOME_FAILED);
    }
    if (!trial->motion_same || !trial->pictures_changed)
        return;
    if (!trial->update) {
        text_printf(findings, "the motion is the same, and only pixels differ\nthen: %s; now: %s\n",
                    trial->libraries_then, record->libraries);
    } else if (!string_equal(trial->libraries_then, record->libraries)) {
        motion_write(&fresh, record);
        settle(trial, MOTION_FILE, "the libraries changed", &fresh);
    }
}
