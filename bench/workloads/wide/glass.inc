# A Kob-Andersen mixture, shaken off its lattice.

variable        types index 2
include         ${dir}/liquid.inc
change_box      all x scale 0.88 y scale 0.88 z scale 0.88 remap
variable        kind atom 1+(id%5==0)
set             group all type v_kind
variable        dx atom 0.1*sin(id*1.618)
variable        dy atom 0.1*sin(id*2.718)
variable        dz atom 0.1*sin(id*0.577)
displace_atoms  all move v_dx v_dy v_dz units box
pair_style      lj/smooth/linear 2.5
pair_coeff      1 1 1.0 1.0
pair_coeff      1 2 1.5 0.8 2.0
pair_coeff      2 2 0.5 0.88 2.2
include         ${dir}/output.inc
