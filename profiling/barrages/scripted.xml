<!-- Every bullet has a script: it brakes, waits, bends and speeds away. -->
<bulletml>
  <action label="top">
    <repeat><times>60</times><action>
      <fire><direction type="sequence">47</direction><speed>2 + $rand</speed><bulletRef label="bend"/></fire>
      <fire><direction type="sequence">180</direction><speed>2 + $rand</speed><bulletRef label="bend"/></fire>
      <wait>1</wait>
    </action></repeat>
  </action>
  <bullet label="bend">
    <action>
      <changeSpeed><speed>0.3</speed><term>40</term></changeSpeed>
      <wait>60</wait>
      <changeDirection><direction type="relative">60</direction><term>60</term></changeDirection>
      <changeSpeed><speed>2</speed><term>90</term></changeSpeed>
      <wait>9999</wait>
    </action>
  </bullet>
</bulletml>
