<mujoco model="arm">
<compiler angle="degree" eulerseq="zYx" settotalmass="3" fitaabb="false" discardvisual="true"/>
<option timestep="0.002"><flag spring="enable"/></option>
<default><position kp="5"/><default class="c"><geom size="0.1 0.2 0.3" shellinertia="true"/></default></default>
<asset>
<mesh name="m" file="m.obj" scale="1 -1 1" inertia="exact"/><material name="red" rgba="1 0 0 1"/>
<hfield name="h" nrow="2" ncol="2" elevation="0 1 2 3" size="1 1 1 1"/>
</asset>
<worldbody>
<geom name="floor" type="hfield" hfield="h"/><site name="top" pos="0 0 2"/>
<body name="a" childclass="c" euler="1 2 3"><freejoint name="f"/>
<geom name="drum" type="cylinder" fromto="0 0 0 1 0 0"/><geom type="mesh" mesh="m" material="red"/>
<geom type="capsule" mesh="m"/>
<replicate count="2" offset="1 0 0"><frame zaxis="0 1 0">
<body name="b"><joint name="j" range="-9 9" margin="0.1"/><joint name="k" type="ball"/><site name="s"/>
<inertial pos="0 0 0" mass="1" fullinertia="3 3 3 1 0 0"/></body>
</frame></replicate></body>
<attach body="b" prefix="x"/>
</worldbody>
<contact><pair geom1="floor" geom2="drum"/><exclude body1="a" body2="b"/></contact>
<tendon><fixed name="t"><joint joint="j" coef="2"/></fixed>
<spatial><site site="top"/><geom geom="drum" sidesite="top"/><site site="s"/><pulley divisor="2"/></spatial></tendon>
<equality><weld body1="a" relpose="0 0 0 1 0 0 0"/><connect site1="s" site2="top"/><tendon tendon1="t"/></equality>
<actuator><position name="p" joint="j" inheritrange="1"/><general site="s" dyntype="filter"/><motor joint="k"/></actuator>
<sensor><touch site="s"/><framequat objtype="geom" objname="drum"/><actuatorfrc actuator="p"/></sensor>
<keyframe><key qpos="0 0 1 1 0 0 0" ctrl="1"/></keyframe>
</mujoco>
====
o a
v 0 0 0
v 1 0 0
v 0 1 0
v 0 0 1
vt 0 1
f 1/1 3/1 2/1
f 1 2 4
g b
f 1 4 3
f -3 -2 -1
