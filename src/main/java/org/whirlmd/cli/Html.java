package org.whirlmd.cli;

import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** A piece of markup. Strings become part of one only as escaped text, so nothing from a script can be taken for a tag. */
final class Html {
    static final Html NONE = new Html("");

    private final String markup;

    private Html(String markup) {
        this.markup = markup;
    }

    static Html text(String text) {
        return new Html(StringEscapeUtils.escapeHtml4(text));
    }

    /** The tag is a constant, perhaps with attributes. */
    static Html element(String tag, Html... children) {
        return new Html("<" + tag + ">" + join(Stream.of(children)).markup + "</" + tag.split(" ", 2)[0] + ">");
    }

    static Html element(String tag, String text) {
        return element(tag, text(text));
    }

    static Html join(Stream<Html> pieces) {
        return new Html(String.join("", pieces.map(piece -> piece.markup).toList()));
    }

    static Html join(Html... pieces) {
        return join(Stream.of(pieces));
    }

    static Html image(String format, byte[] bytes, String description) {
        return new Html("<img alt=\"" + text(description).markup + "\" src=\"data:image/" + format + ";base64,"
                + Base64.getEncoder().encodeToString(bytes) + "\">\n");
    }

    /** A dot of a colour before a name. */
    static Html key(int color, String name) {
        return element("span class=key", element("i style=\"background:#%06x\"".formatted(color)), text(name));
    }

    static Html table(List<String> headings, Stream<List<Html>> rows) {
        return element(
                "div class=wide",
                element(
                        "table",
                        element("tr", join(headings.stream().map(heading -> element("th", heading)))),
                        join(rows.map(row -> element("tr", join(row.stream().map(cell -> element("td", cell))))))));
    }

    /** A whole page, which may run nothing and load nothing. */
    static String page(String title, String styles, Html body) {
        return """
                <!DOCTYPE html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
                %s
                <style>
                %s</style>
                %s
                </html>
                """.formatted(element("title", title).markup, styles, element("main", body).markup);
    }
}
