package org.whirlmd.script;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;

/** Damages files in ways that get past a reader's first checks. */
record Mutations(Random random) {
    private static final List<String> WORDS = List.of(
            ("0 -1 1 2 3 7 4096 65536 1048576 4194304 700000000 2147483647 2147483648 99999999999999999999 0.5 -0.5 1e-300 1e9 1e308"
                            + " 1e999 nan inf 1d0 0x10 - . e # * \" ' x N R RSQ BITMAP Atoms Bonds atoms types java none \0 \33[2J \377")
                    .split(" ", -1));
    private static final List<Double> REALS =
            List.of(0.0, -1.0, -2.0, 0.5, 3.0, 4096.0, 2e9, 1e-300, 1e308, Double.NaN, Double.POSITIVE_INFINITY);
    private static final List<Integer> INTEGERS =
            List.of(0, -1, 1, 2, 3, 99, 4096, Integer.MAX_VALUE, Integer.MIN_VALUE);
    private static final int RESTART_HEAD = 20;

    byte[] ofText(byte[] file) {
        List<String> lines = split(new String(file, ISO_8859_1), "\n");
        int at = random.nextInt(lines.size());
        switch (random.nextInt(12)) {
            case 0 -> {
                return ofBytes(file);
            }
            case 1, 2, 3 -> edit(lines);
            default -> {
                List<String> words = split(lines.get(at), " ");
                edit(words);
                lines.set(at, String.join(" ", words));
            }
        }
        return String.join("\n", lines).getBytes(ISO_8859_1);
    }

    /** Changes a section's name or contents, or the list of sections, and repairs the lengths and checksums. */
    byte[] ofRestart(byte[] file) {
        List<String> names = new ArrayList<>();
        List<byte[]> contents = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(file).order(LITTLE_ENDIAN).position(RESTART_HEAD);
                in.hasRemaining();
                in.getInt()) {
            names.add(new String(take(in, in.getInt()), ISO_8859_1));
            contents.add(take(in, (int) in.getLong()));
        }
        int at = random.nextInt(names.size());
        switch (random.nextInt(12)) {
            case 0 -> names.set(at, "note/" + at);
            case 1 -> names.set(at, editWords(names.get(at), "\n"));
            case 2 -> Collections.swap(contents, at, random.nextInt(names.size()));
            case 3 -> contents.set(at, ofBytes(contents.get(at)));
            default -> contents.set(at, ofContents(contents.get(at)));
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(file, 0, RESTART_HEAD);
        for (int section = 0; section < names.size(); section++) {
            byte[] name = names.get(section).getBytes(ISO_8859_1), body = contents.get(section);
            ByteBuffer bytes =
                    ByteBuffer.allocate(16 + name.length + body.length).order(LITTLE_ENDIAN);
            CRC32C checksum = new CRC32C();
            checksum.update(bytes.putInt(name.length)
                    .put(name)
                    .putLong(body.length)
                    .put(body)
                    .duplicate()
                    .flip());
            out.writeBytes(bytes.putInt((int) checksum.getValue()).array());
        }
        return out.toByteArray();
    }

    private byte[] ofContents(byte[] body) {
        String text = new String(body, ISO_8859_1);
        ByteBuffer numbers = ByteBuffer.wrap(body).order(LITTLE_ENDIAN);
        if (body.length < Double.BYTES || (!text.contains("\0\0\0") && text.endsWith("\0"))) {
            List<String> words = split(text, "\0");
            int at = random.nextInt(words.size());
            words.set(at, editWords(words.get(at), " "));
            return (random.nextBoolean() ? String.join("\0", words) : editWords(text, "\0")).getBytes(ISO_8859_1);
        }
        return switch (random.nextInt(5)) {
            case 0 -> Arrays.copyOf(body, body.length + Double.BYTES * random.nextInt(-1, 2));
            case 1, 2 ->
                numbers.putInt(Integer.BYTES * random.nextInt(body.length / Integer.BYTES), any(INTEGERS))
                        .array();
            default ->
                numbers.putDouble(Double.BYTES * random.nextInt(body.length / Double.BYTES), any(REALS))
                        .array();
        };
    }

    byte[] ofBytes(byte[] bytes) {
        byte[] changed = Arrays.copyOf(bytes, random.nextBoolean() ? bytes.length : random.nextInt(bytes.length + 1));
        if (changed.length > 0 && changed.length == bytes.length) {
            changed[random.nextInt(changed.length)] = (byte) random.nextInt();
        }
        return changed;
    }

    private String editWords(String text, String separator) {
        List<String> words = split(text, separator);
        edit(words);
        return String.join(separator, words);
    }

    private void edit(List<String> parts) {
        int at = random.nextInt(parts.size());
        switch (random.nextInt(8)) {
            case 0 -> parts.remove(at);
            case 1 -> parts.add(at, any(parts));
            case 2 -> Collections.swap(parts, at, random.nextInt(parts.size()));
            default -> parts.set(at, any(WORDS));
        }
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> split(String text, String separator) {
        return new ArrayList<>(List.of(text.split(separator, -1)));
    }

    private static byte[] take(ByteBuffer in, int count) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }
}
