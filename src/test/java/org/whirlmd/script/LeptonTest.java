package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.model.WhirlException;

class LeptonTest {
    private static final String CHAIN =
            "atom_style angle\nread_data examples/extension/chain.data\nspecial_bonds lj 0 0.5 1\n";
    private static final String RUN = "fix 1 all nve\nrun 50\nprint '$(evdwl) $(ebond) $(eangle) $(press) $(x[3])'\n";
    private static final String BUILT_IN = """
            pair_style hybrid/overlay lj/cut 2.5 morse 3
            pair_coeff * * lj/cut 0.8 1.5
            pair_coeff * * morse 1 2 1.7 2.8
            pair_modify shift yes
            bond_style morse
            bond_coeff 1 20 2 1.1
            angle_style harmonic
            angle_coeff 1 5 120
            """;
    private static final String WRITTEN = """
            variable size equal 1
            pair_style hybrid/overlay lepton 2.5 lepton 3
            pair_coeff * * lepton 1 "4*eps*(s^12 - s^6); s = v_size/r; eps = 0.8"
            pair_coeff * * lepton 2 "e^2 - 2*e; e = exp(-2*(r - 1.7))" 2.8
            pair_modify shift yes
            bond_style lepton
            bond_coeff 1 1.1 "20*(e^2 - 2*e); e = exp(-2*r)"
            angle_style hybrid lepton no_offset harmonic
            angle_coeff 1 lepton 120 "5*theta^2*v_size/1.5"
            run 0
            variable size equal 1.5
            """;

    @Test
    void expressionsEqualBuiltInStylesAlsoAfterARestart(@TempDir Path folder) {
        double[] expected = last(CHAIN + BUILT_IN + RUN);
        assertThat(last(CHAIN + WRITTEN + RUN)).containsExactly(expected, within(1e-8));
        String restart = "write_restart %1$s\nclear\nread_restart %1$s\n".formatted(folder.resolve("restart"));
        assertThat(last(CHAIN + WRITTEN + restart + RUN)).containsExactly(expected, within(1e-8));
    }

    @Test
    void aBondIsTabulatedWhereItIsFinite(@TempDir Path folder) {
        String expression = "bond_style lepton no_offset\nbond_coeff 1 0 '-0.5*3*2^2*log(1 - (r/2)^2)'\n";
        double[] expected = last(CHAIN + "bond_style fene\nbond_coeff 1 3 2 0 0.1\n" + RUN);
        assertThat(last(CHAIN + expression + RUN)).containsExactly(expected, within(1e-8));
        String data = "write_data %1$s\nclear\natom_style angle\nbond_style lepton no_offset\nread_data %1$s\n"
                .formatted(folder.resolve("data"));
        assertThat(last(CHAIN + expression + data + RUN)).containsExactly(expected, within(1e-8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pair_style lepton 2~pair_coeff * * k*r                               | test.in:5: The name 'k'
            pair_style lepton 2~pair_coeff * * v_k*r                             | no variable 'k'
            variable k equal ramp(0,1)~pair_style lepton 2~pair_coeff * * v_k*r  | 'k' may change during a run
            variable k equal 1+step~bond_style lepton~bond_coeff 1 1 v_k*r^2     | 'k' may change during a run
            pair_style lepton 2~pair_coeff * * sqrt(1-r)                         | NaN at the distance 1.00
            pair_style lepton 2                                                  | 1 1 are not set
            pair_style lepton/coul 2                                             | unsupported pair_style style 'lepton/coul'
            bond_style lepton~bond_coeff 1 1 abs(r-0.123)                        | too rough
            bond_style lepton~bond_coeff 1 0.25 r^2                              | bond between atoms
            bond_style lepton~bond_coeff 1 r^2                                   | rest value and an expression
            bond_style lepton offset                                             | 'offset'
            angle_style lepton~angle_coeff 1 90 r^2                              | neither theta
            """)
    void mistakesAreNamed(String lines, String message) {
        assertThatThrownBy(() -> Scripts.run(CHAIN + lines.replace('~', '\n') + "\n" + RUN))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining(message);
    }

    private static double[] last(String script) {
        String line = Scripts.run(script).stream()
                .filter(each -> each.matches("([-\\d.e]+ ?){5}"))
                .toList()
                .getLast();
        return Stream.of(line.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
    }
}
