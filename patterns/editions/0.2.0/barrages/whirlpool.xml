<?xml version="1.0" encoding="UTF-8"?>
<!-- Two spirals wind against each other, and their arms curl as they fly. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">

  <action label="topClockwise">
    <repeat>
      <times>14</times>
      <action>
        <repeat>
          <times>5 + 5 * $rank</times>
          <action>
            <repeat>
              <times>6</times>
              <action>
                <fire>
                  <direction type="sequence">60 + 0.35</direction>
                  <bullet><speed>2.6</speed><actionRef label="curl"><param>-1</param></actionRef></bullet>
                </fire>
              </action>
            </repeat>
            <wait>3</wait>
          </action>
        </repeat>
        <wait>22 - 12 * $rank</wait>
      </action>
    </repeat>
  </action>

  <action label="topAnticlockwise">
    <wait>20</wait>
    <repeat>
      <times>14</times>
      <action>
        <repeat>
          <times>5 + 5 * $rank</times>
          <action>
            <repeat>
              <times>6</times>
              <action>
                <fire>
                  <direction type="sequence">-60 - 0.35</direction>
                  <bullet><speed>2.6</speed><actionRef label="curl"><param>1</param></actionRef></bullet>
                </fire>
              </action>
            </repeat>
            <wait>3</wait>
          </action>
        </repeat>
        <wait>22 - 12 * $rank</wait>
      </action>
    </repeat>
  </action>

  <!-- $1: which way it curls. -->
  <action label="curl">
    <changeSpeed><speed>1 + 0.4 * $rank</speed><term>50</term></changeSpeed>
    <changeDirection><direction type="sequence">1.3 * $1</direction><term>80</term></changeDirection>
  </action>
</bulletml>
