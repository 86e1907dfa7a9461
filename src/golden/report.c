#include "golden/report.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/outfile.h"

#include <string.h>

static size_t count_of(Results results, Outcome outcome)
{
    size_t count = 0;
    for (size_t k = 0; k < results.count; k++)
        count += results.verdicts[k].outcome == outcome;
    return count;
}

const char *results_summary(Arena *arena, Results results)
{
    size_t updated = count_of(results, OUTCOME_UPDATED);
    return string_printf(arena, "%zu passed, %zu failed%s", count_of(results, OUTCOME_PASSED),
                         count_of(results, OUTCOME_FAILED) + count_of(results, OUTCOME_BROKEN),
                         updated ? string_printf(arena, ", %zu updated", updated) : "");
}

static void put_escaped(Text *out, const char *before, const char *words, const char *after)
{
    text_add(out, before);
    text_xml(out, words);
    text_add(out, after);
}

static void put_picture(Text *out, const char *role, const Text *png)
{
    if (!png->count)
        return;
    text_printf(out,
                "<figure class=\"%s\"><figcaption>%s</figcaption><div class=\"pane\"><img "
                "alt=\"%s\" src=\"data:image/png;base64,",
                role, role, role);
    text_base64(out, png->items, png->count);
    text_add(out, "\"></div></figure>\n");
}

static void put_verdict(Text *out, const Verdict *verdict)
{
    static const char *const words[] = {"passed", "updated", "failed", "broken"};
    text_printf(out, "<section class=\"%s\"><h2><span class=\"badge\">%s</span> ",
                words[verdict->outcome], words[verdict->outcome]);
    put_escaped(out, "", verdict->scene, "</h2>\n");
    if (verdict->findings.count)
        put_escaped(out, "<pre>", verdict->findings.items, "</pre>\n");
    EACH (const Evidence, evidence, verdict->evidence) {
        put_escaped(out, "<article><h3>", evidence->name, " <small>");
        put_escaped(out, "", evidence->summary, "</small></h3>\n<div class=\"views\">\n");
        put_picture(out, "expected", &evidence->expected);
        put_picture(out, "actual", &evidence->actual);
        put_picture(out, "difference", &evidence->difference);
        text_add(out, "</div></article>\n");
    }
    text_add(out, "</section>\n");
}

bool report_write_page(Arena *arena, const char *folder, Results results, Log *log)
{
    static const char gap[] = "<!-- results -->";
    const char *page = embedded_find(EMBEDDED_PAGES, "report"), *middle = strstr(page, gap);
    Text out = {.arena = arena};
    text_bytes(&out, page, (size_t)(middle - page));
    put_escaped(&out, "<h1>", results_summary(arena, results), "</h1>\n");
    if (*results.remarks)
        put_escaped(&out, "<pre>", results.remarks, "</pre>\n");
    for (int outcome = OUTCOME_BROKEN; outcome >= OUTCOME_PASSED; outcome--)
        for (size_t k = 0; k < results.count; k++)
            if ((int)results.verdicts[k].outcome == outcome)
                put_verdict(&out, &results.verdicts[k]);
    text_add(&out, middle + strlen(gap));
    return outfile_save(path_join(arena, folder, "index.html"), &out, OUTFILE_WRITE, log);
}

bool report_write_junit(Arena *arena, const char *path, Results results, Log *log)
{
    Text out = {.arena = arena};
    text_printf(&out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite "
                "name=\"kinereel\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
                results.count, count_of(results, OUTCOME_FAILED),
                count_of(results, OUTCOME_BROKEN));
    for (const Verdict *verdict = results.verdicts; verdict < results.verdicts + results.count;
         verdict++) {
        const char *findings = text_string(&verdict->findings),
                   *tag = verdict->outcome == OUTCOME_BROKEN ? "error" : "failure";
        put_escaped(&out, "<testcase classname=\"kinereel\" name=\"", verdict->scene, "\">");
        if (verdict->outcome >= OUTCOME_FAILED) {
            text_printf(&out, "<%s", tag);
            put_escaped(&out, " message=\"", arena_string(arena, findings, strcspn(findings, "\n")),
                        "\">");
            put_escaped(&out, "", findings, string_printf(arena, "</%s>", tag));
        }
        text_add(&out, "</testcase>\n");
    }
    if (*results.remarks)
        put_escaped(&out, "<system-out>", results.remarks, "</system-out>\n");
    text_add(&out, "</testsuite>\n</testsuites>\n");
    return outfile_save(path, &out, OUTFILE_WRITE, log);
}
