// GoldSrc's effects. After the first, each takes the arguments of its slot in abi::EffectFunctions.
// A model that does not exist, or a full pool, makes less or nothing.
#pragma once

#include "lambdavr/game/client/effects/effects.h"

namespace fl::effects::inline FL_WIDTH {

// Of particles and tracers.
void blobExplosion(Effects& fx, Vec3 origin);
void blood(Effects& fx, Vec3 origin, Vec3 direction, int colour, int speed);
void bloodStream(Effects& fx, Vec3 origin, Vec3 direction, int colour, int speed);
void bulletImpact(Effects& fx, Vec3 origin);
void colouredExplosion(Effects& fx, Vec3 origin, int firstColour, int colourCount);
void entityParticles(Effects& fx, const abi::ClientEntity* entity);
void flickerParticles(Effects& fx, Vec3 origin);
void funnelParticles(Effects& fx, Vec3 origin, abi::Bool reverse);
void gunshots(Effects& fx, Vec3 origin, Vec3 direction, Vec3 spread, int count, int decalCount,
              const int* decals);
void implosion(Effects& fx, Vec3 centre, float radius, int count, float life);
void lavaSplash(Effects& fx, Vec3 origin);
void particleBox(Effects& fx, Vec3 min, Vec3 max, uint8_t r, uint8_t g, uint8_t b, float life);
void particleBurst(Effects& fx, Vec3 origin, int radius, int colour, float life);
void particleExplosion(Effects& fx, Vec3 origin);
void particleLine(Effects& fx, Vec3 start, Vec3 end, uint8_t r, uint8_t g, uint8_t b, float life);
void particlePuff(Effects& fx, Vec3 origin, Vec3 direction, int colour, int count);
void showLine(Effects& fx, Vec3 start, Vec3 end);
void sparkStreaks(Effects& fx, Vec3 origin, int count, int minSpeed, int maxSpeed);
void streakSplash(Effects& fx, Vec3 origin, Vec3 direction, int colour, int count, float speed, int minSpeed,
                  int maxSpeed);
void teleportSplash(Effects& fx, Vec3 origin);
void tracer(Effects& fx, Vec3 start, Vec3 end);
void trail(Effects& fx, Vec3 start, Vec3 end, int type);

// Of sprites and models.
abi::TempEntity* animatedSprite(Effects& fx, Vec3 origin, int model, float frameRate);
void attachToPlayer(Effects& fx, int player, int model, float height, float life);
void bloodSprite(Effects& fx, Vec3 origin, int colour, int sprayModel, int dropModel, float size);
void breakModel(Effects& fx, Vec3 centre, Vec3 size, Vec3 velocity, float scatter, float life, int count,
                int model, int flags);
void bubbles(Effects& fx, Vec3 min, Vec3 max, float height, int model, int count, float speed);
void bubbleTrail(Effects& fx, Vec3 start, Vec3 end, float height, int model, int count, float speed);
void detachFromPlayer(Effects& fx, int player);
void explosion(Effects& fx, Vec3 origin, int model, float scale, float frameRate, int flags);
void fireField(Effects& fx, Vec3 origin, int radius, int model, int count, int flags, float life);
void fizz(Effects& fx, const abi::ClientEntity* entity, int model, int density);
void funnelSprites(Effects& fx, Vec3 origin, int model, abi::Bool reverse);
void makeExplosion(Effects& fx, abi::TempEntity* sprite, float scale, int flags);
void makeSmoke(Effects& fx, abi::TempEntity* sprite, float scale);
void makeWallPuff(Effects& fx, abi::TempEntity* sprite, float scale);
void modelSphere(Effects& fx, Vec3 origin, float speed, float life, int count, int model);
void muzzleFlash(Effects& fx, Vec3 origin, int type);
void playerSprites(Effects& fx, int player, int model, int count, int sizeVariance);
void projectile(Effects& fx, Vec3 origin, Vec3 velocity, int model, int life, int owner,
                abi::TempEntity::OnHit onHit);
void ricochetSound(Effects& fx, Vec3 origin);
void ricochetSprite(Effects& fx, Vec3 origin, const abi::Model* model, float life, float scale);
void rocketFlare(Effects& fx, Vec3 origin);
void sparks(Effects& fx, Vec3 origin, int count, int minSpeed, int maxSpeed);
void sparkShower(Effects& fx, Vec3 origin);
void spray(Effects& fx, Vec3 origin, Vec3 direction, int model, int count, int speed, int spread,
           abi::RenderMode mode);
void spriteSpray(Effects& fx, Vec3 origin, Vec3 direction, int model, int count, int speed, int spread);
void spriteTrail(Effects& fx, int type, Vec3 start, Vec3 end, int model, int count, float life, float scale,
                 float scatter, int amount, float speed);
abi::TempEntity* tempModel(Effects& fx, Vec3 origin, Vec3 velocity, Vec3 angles, float life, int model,
                           int sound);
abi::TempEntity* tempSprite(Effects& fx, Vec3 origin, const Vec3* velocity, float scale, int model,
                            abi::RenderMode mode, abi::RenderFx effect, float opacity, float life, int flags);

constexpr SoundFamily kExplosions{"weapons/explode", 3, 5};

}  // namespace fl::effects::inline FL_WIDTH
