# The box of the region "cell", ready for molecules of water (types 1 and 2) and zigzags (type 3).

create_box      3 cell bond/types 2 angle/types 2 dihedral/types 1 extra/bond/per/atom 2 extra/angle/per/atom 3 &
                extra/dihedral/per/atom 4 extra/special/per/atom 6
mass            1 15.9994
mass            2 1.008
mass            3 14.027
molecule        water ${dir}/water.mol
molecule        zigzag ${dir}/zigzag.mol
bond_style      harmonic
bond_coeff      1 450 0.9572
bond_coeff      2 260 1.53
angle_style     harmonic
angle_coeff     1 55 104.52
angle_coeff     2 63 112
dihedral_style  opls
dihedral_coeff  1 1.411 -0.271 3.145 0
