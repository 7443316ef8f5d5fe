// The scene of bulletml.py on libbulletml: a plain host, as a game would write one.
//
//   bulletml_host FILE EMITTERS WARM_UP FRAMES
//
// Prints the mean live bullets, and the nanoseconds for each in a frame.
#include <bulletml/bulletmlparser.h>
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

const double WIDTH = 384, HEIGHT = 448, MARGIN = 64, PLAYER_X = 150, PLAYER_Y = 64;
const double RADIAN = M_PI / 180;
int frame;

struct Runner;
struct Bullet {
    double x, y, vx, vy;
    std::unique_ptr<Runner> runner;  // only while it has a script to run
};
std::vector<Bullet> bullets, fired;

struct Runner : BulletMLRunner {
    double x = 192, y = 336, direction = 180, speed = 0, ax = 0, ay = 0;
    bool changed = false, vanished = false;

    using BulletMLRunner::BulletMLRunner;
    double getBulletDirection() override { return direction; }
    double getBulletSpeed() override { return speed; }
    double getBulletSpeedX() override { return ax; }
    double getBulletSpeedY() override { return ay; }
    double getAimDirection() override { return atan2(PLAYER_X - x, PLAYER_Y - y) / RADIAN; }
    double getDefaultSpeed() override { return 1; }
    double getRank() override { return 1; }
    double getRand() override { return drand48(); }
    int getTurn() override { return frame; }
    void doVanish() override { vanished = true; }
    void doChangeDirection(double to) override { direction = to, changed = true; }
    void doChangeSpeed(double to) override { speed = to, changed = true; }
    void doAccelX(double to) override { ax = to, changed = true; }
    void doAccelY(double to) override { ay = to, changed = true; }
    void createSimpleBullet(double way, double pace) override {
        fired.push_back({x, y, pace * sin(way * RADIAN), pace * cos(way * RADIAN), nullptr});
    }
    void createBullet(BulletMLState *state, double way, double pace) override {
        createSimpleBullet(way, pace);
        auto &runner = fired.back().runner = std::make_unique<Runner>(state);
        runner->direction = way, runner->speed = pace;
    }
};

bool fly(Bullet &b) {
    if (Runner *r = b.runner.get()) {
        r->x = b.x, r->y = b.y, r->changed = false;
        r->run();
        if (r->vanished) return false;
        if (r->changed) {
            b.vx = r->speed * sin(r->direction * RADIAN) + r->ax;
            b.vy = r->speed * cos(r->direction * RADIAN) - r->ay;
        }
        if (r->isEnd()) b.runner.reset();
    }
    b.x += b.vx, b.y += b.vy;
    return b.x >= -MARGIN && b.x <= WIDTH + MARGIN && b.y >= -MARGIN && b.y <= HEIGHT + MARGIN;
}

int main(int argc, char **argv) {
    if (argc != 5) return fprintf(stderr, "usage: bulletml_host FILE EMITTERS WARM_UP FRAMES\n"), 2;
    BulletMLParserTinyXML barrage(argv[1]);
    barrage.build();
    int count = atoi(argv[2]), warm_up = atoi(argv[3]), frames = atoi(argv[4]);
    std::vector<std::unique_ptr<Runner>> emitters(count);
    auto start = std::chrono::steady_clock::now();
    double moves = 0;
    for (frame = 0; frame < warm_up + frames; frame++) {
        if (frame == warm_up) start = std::chrono::steady_clock::now(), moves = 0;
        for (int k = 0; k < count && frame >= k * warm_up / (2 * count); k++) {
            if (!emitters[k] || emitters[k]->isEnd()) emitters[k] = std::make_unique<Runner>(&barrage);
            emitters[k]->run();
        }
        moves += bullets.size();
        for (size_t i = 0; i < bullets.size();)
            if (fly(bullets[i])) i++;
            else bullets[i] = std::move(bullets.back()), bullets.pop_back();
        for (Bullet &b : fired) bullets.push_back(std::move(b));
        fired.clear();
    }
    std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
    printf("%.0f %.3f\n", moves / frames, spent.count() / moves);
    bullets.clear(), emitters.clear();  // before the barrage that they point into
}
