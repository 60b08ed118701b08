# A cube of Sutton-Chen copper with ${cells} fcc cells along each edge, relaxed to zero pressure at 0 K.

include         ${examples}/sutton-chen.inc

units           metal         # Angstrom, ps, eV, K, bar
lattice         fcc 3.5       # a rough guess
region          cube block 0 ${cells} 0 ${cells} 0 ${cells}
create_box      1 cube
create_atoms    1 box

pair_style      eam/alloy
pair_coeff      * * ${potential} Cu

thermo_style    custom step pe lx press fnorm
thermo          10

fix             relax all box/relax iso 0 vmax 0.005
minimize        0 1e-6 1000 10000
unfix           relax
