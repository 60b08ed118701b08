# A crystal of the first of ${types} types, hot enough to melt. It has no potential yet.

variable types index 1

units           lj
lattice         fcc 0.8
region          cell block 0 ${cells} 0 ${cells} 0 ${cells}
create_box      ${types} cell
create_atoms    1 box
mass            * 1.0
velocity        all create 2.0 7741 loop geom
