# The liquid with a plain Lennard-Jones potential, at constant energy.

include         ${dir}/liquid.inc
pair_style      lj/cut 2.8
pair_coeff      * * 1.0 1.0
fix             move all nve
