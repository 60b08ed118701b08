package org.whirlmd.io;

import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Ranks;
import org.whirlmd.picture.ImageFormat;
import org.whirlmd.picture.Scene;

/** Pictures of one group, in the format that the file's name ends in. A {@code *} in it stands for the step. */
public final class ImageDump implements FrameWriter {
    private final DumpFiles files;
    private final ImageFormat format;
    private final Group group;
    private final BiFunction<AtomSystem, int[], Scene> composer;

    /** The composer makes each frame's scene, from the system and the indices of the atoms to show. */
    public ImageDump(String file, Group group, BiFunction<AtomSystem, int[], Scene> composer) {
        this.format = ImageFormat.of(file);
        this.files = new DumpFiles(file);
        this.group = group;
        this.composer = composer;
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public DumpFiles files() {
        return files;
    }

    @Override
    public void prepare() {
        files.prepare(false);
    }

    @Override
    public void write(Moment moment, AtomSystem system, IntPredicate wanted) {
        Atoms atoms = system.atoms();
        Scene scene = composer.apply(
                system,
                system.ranks().agree(() -> system.select(atom -> group.contains(atoms, atom) && wanted.test(atom))));
        // The first process has the whole scene, and draws it alone.
        files.write(Ranks.ALONE, moment.step(), false, file -> file.write(format.encode(scene.draw())));
    }
}
