<robot name="arm">
<link name="a"/><link name="b"/>
<link name="c"><inertial><origin rpy="1 2 3"/><mass value="1"/><inertia ixx="1" iyy="2" izz="3" ixy="0.1"/></inertial>
<collision><geometry><mesh filename="package://p/m.stl" scale="1 -1 1"/></geometry></collision></link>
<link name="d"><visual><geometry><box size="1 2 3"/></geometry><material name="m"><color rgba="1 0 0 1"/></material>
</visual></link>
<joint name="j" type="revolute"><parent link="a"/><child link="b"/><limit lower="-1" upper="1" effort="2"/></joint>
<joint name="k" type="fixed"><parent link="b"/><child link="c"/><origin xyz="0 0 1"/></joint>
<joint name="l" type="prismatic"><parent link="b"/><child link="d"/><axis xyz="0 1 0"/><mimic joint="j"/></joint>
</robot>
====
solid part
facet normal 0 0 1
outer loop
vertex 0 0 0
vertex 1 0 0
vertex 0 1 0
endloop
endfacet
endsolid
