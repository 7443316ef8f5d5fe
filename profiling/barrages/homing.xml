<!-- Every bullet takes a new aim every 5 frames. -->
<bulletml>
  <action label="top">
    <repeat><times>30</times><action>
      <fire><direction type="absolute">360 * $rand</direction><speed>2</speed><bulletRef label="seek"/></fire>
      <wait>1</wait>
    </action></repeat>
  </action>
  <bullet label="seek">
    <action>
      <repeat><times>24</times><action>
        <changeDirection><direction type="aim">0</direction><term>40</term></changeDirection>
        <wait>5</wait>
      </action></repeat>
    </action>
  </bullet>
</bulletml>
