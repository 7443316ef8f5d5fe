<?xml version="1.0" encoding="UTF-8"?>
<!-- Flowers of ten petals unfold, rest, and drift open. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">

  <action label="top">
    <repeat>
      <times>3</times>
      <action>
        <actionRef label="whorl"><param>$rand * 360</param></actionRef>
        <wait>130 - 50 * $rank</wait>
      </action>
    </repeat>
  </action>

  <!-- $1: the direction of the first petal. -->
  <action label="whorl">
    <fire>
      <direction type="absolute">$1</direction>
      <bulletRef label="bud"/>
    </fire>
    <repeat>
      <times>9</times>
      <action>
        <fire>
          <direction type="sequence">36</direction>
          <bulletRef label="bud"/>
        </fire>
      </action>
    </repeat>
  </action>

  <!-- A bud stays where it is, and lets out both edges of one petal, from the tip back. -->
  <bullet label="bud">
    <speed>0</speed>
    <actionRef label="petal"/>
  </bullet>

  <action label="petal">
    <fire>
      <direction type="relative">0</direction>
      <speed>3.2</speed>
      <bulletRef label="tip"/>
    </fire>
    <actionRef label="pair"><param>1</param></actionRef>
    <actionRef label="pair"><param>2</param></actionRef>
    <actionRef label="pair"><param>3</param></actionRef>
    <actionRef label="pair"><param>4</param></actionRef>
    <actionRef label="pair"><param>5</param></actionRef>
    <actionRef label="pair"><param>6</param></actionRef>
    <actionRef label="pair"><param>7</param></actionRef>
    <actionRef label="pair"><param>8</param></actionRef>
    <vanish/>
  </action>

  <!-- $1: how far back from the tip. -->
  <action label="pair">
    <fire>
      <direction type="relative">$1 * (10 - $1) * 0.4</direction>
      <speed>3.2 - 0.22 * $1</speed>
      <bulletRef label="edge"/>
    </fire>
    <fire>
      <direction type="relative">-$1 * (10 - $1) * 0.4</direction>
      <speed>3.2 - 0.22 * $1</speed>
      <bulletRef label="edge"/>
    </fire>
  </action>

  <bullet label="tip"><actionRef label="open"/></bullet>
  <bullet label="edge"><actionRef label="open"/></bullet>

  <action label="open">
    <changeSpeed><speed>0.2</speed><term>60</term></changeSpeed>
    <wait>70</wait>
    <changeSpeed><speed>0.9 + 0.8 * $rank</speed><term>60</term></changeSpeed>
    <changeDirection><direction type="sequence">0.3</direction><term>100</term></changeDirection>
  </action>
</bulletml>
