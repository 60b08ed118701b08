# Writes an embedded-atom potential for copper, for pair_style eam/alloy, to the file ${potential}.
#
# A. P. Sutton and J. Chen, "Long-range Finnis-Sinclair potentials", Phil. Mag. Lett. 61, 139 (1990):
#
#   E = epsilon * sum over atoms of [ 1/2 sum (a/r)^9 - c sqrt(rho) ],   rho = sum (a/r)^6
#
# Here both sums fade out smoothly between 5 and 6 Angstrom, so results differ a little from the paper's.

variable potential  index sutton-chen-cu.eam.alloy
variable sc_epsilon equal 0.012382    # eV
variable sc_a       equal 3.61        # Angstrom
variable sc_c       equal 39.432

echo     none
print    "UNITS: metal COMMENT: Sutton-Chen copper" file ${potential} screen no
print    "Phil. Mag. Lett. 61, 139 (1990)" append ${potential} screen no
print    "Faded out between 5 and 6 Angstrom" append ${potential} screen no
print    "1 Cu" append ${potential} screen no
print    "601 1.0 601 0.01 6.0" append ${potential} screen no      # points and spacing in rho and in r; cutoff
print    "29 63.546 3.61 fcc" append ${potential} screen no

variable sc_r     equal 0.01*v_sc_i
variable sc_ratio equal v_sc_a/(v_sc_r+(v_sc_r<1)*(1-v_sc_r)^2/2)  # finite at r = 0; unchanged beyond 1 Angstrom
variable sc_t     equal (v_sc_r>5)*(v_sc_r-5)
variable sc_fade  equal 1-v_sc_t^3*(10-15*v_sc_t+6*v_sc_t^2)

variable sc_i loop 0 600
label    sc_embedding
print    "$(-v_sc_epsilon*v_sc_c*sqrt(v_sc_i):%.14g)" append ${potential} screen no
next     sc_i
jump     SELF sc_embedding

variable sc_i loop 0 600
label    sc_density
print    "$(v_sc_ratio^6*v_sc_fade:%.14g)" append ${potential} screen no
next     sc_i
jump     SELF sc_density

variable sc_i loop 0 600
label    sc_repulsion                                              # the format holds r times the pair energy
print    "$(v_sc_r*v_sc_epsilon*v_sc_ratio^9*v_sc_fade:%.14g)" append ${potential} screen no
next     sc_i
jump     SELF sc_repulsion
echo     log
