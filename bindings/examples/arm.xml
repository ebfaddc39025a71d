<mujoco model="arm">
  <option timestep="0.002"/>
  <default>
    <joint armature="0.01" damping="0.1"/>
    <geom type="capsule" size="0.03"/>
  </default>
  <worldbody>
    <body name="turret">
      <joint name="waist" axis="0 0 1"/>
      <geom fromto="0 0 0 0 0 0.3"/>
      <body name="upper_arm" pos="0 0 0.3">
        <joint name="shoulder" axis="0 1 0"/>
        <geom fromto="0 0 0 0.4 0 0"/>
        <body name="forearm" pos="0.4 0 0">
          <joint name="elbow" axis="0 1 0"/>
          <geom fromto="0 0 0 0.35 0 0"/>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <motor joint="waist"/>
    <motor joint="shoulder"/>
    <motor joint="elbow"/>
  </actuator>
</mujoco>
