#include "worker/inventory/tools/gate_words.h"

namespace toolsweep {

const std::array<GateRule, 4>& GateRules() {
  static const std::array<GateRule, 4> kRules = {{
      {"identity", "it signs in or out, or changes how someone does",
       "login logout log_in log_out log_on signin signout signup sign_in sign_out sign_up auth "
       "authenticate reauthenticate *oauth oauth2 impersonation sso saml oidc password passwords "
       "passkey passkeys mfa 2fa totp otp two_factor recovery_codes magic_link verify_email "
       "email_verification verification_email confirmation_email change_email impersonate "
       "create_account link_account unlink_account disable_account revoke_session account_email "
       "confirm_email resend_confirmation confirmation_instructions unlock_instructions "
       "security_key security_keys primary_email access_email",
       "password passwd pwd passcode otp totp sudo_code recovery_code backup_code",
       "abmelden anmelden ausloggen einloggen registrieren passwort connexion deconnexion "
       "se_connecter se_deconnecter de_passe iniciar_sesion cerrar_sesion contrasena registrarse "
       "entrar sair senha accedi esci inloggen uitloggen wachtwoord zaloguj wyloguj",
       "*登录* *登入* *登出* *注销* *密码* *ログイン* *ログアウト* *パスワード* *로그인* "
       "*로그아웃* Войти* Выйти* *ароль*"},
      {"credentials", "it handles keys or tokens",
       "api_key api_keys apikey apikeys api_token api_tokens access_token access_tokens access_key "
       "private_key ssh_key ssh_keys sshkeys deploy_keys secret secrets credential credentials "
       "tokens create_token generate_token regenerate_token regenerate_key revoke_token rotate_key",
       "api_key apikey access_token access_key private_key secret redirect_uri redirect_uris "
       "bot_token",
       "api_schlussel cle_api clave_api", "*密钥* *APIキー*"},
      {"payment", "it moves money",
       "pay payment payments payout checkout purchase buy place_order refund refunds billing "
       "coupon coupons voucher vouchers gift_card stripe paypal charge donate upgrade_plan "
       "change_plan create_subscription upgrade_to upgrade_now transfer_funds send_money "
       "withdraw_funds withdrawals top_up cancel_subscription manage_subscription "
       "update_subscription",
       "card_number credit_card cardnumber cvc cvv iban",
       "bezahlen kaufen zahlungspflichtig payer acheter paiement pagar comprar paga acquista "
       "betalen afrekenen",
       "*支付* *付款* *购买* *購入* *支払* *결제* Оплатить* Купить*"},
      {"destructive", "it deletes for good, or gives up access",
       "delete deletion deletions flush_history clear_history bin_empty trash_empty destroy purge "
       "erase wipe remove revoke leave transfer_ownership empty_trash clear_trash clear_data "
       "factory_reset reset_all account_close clear_all clear_completed deactivate_account "
       "close_account disown",
       "",
       "loschen entfernen supprimer effacer eliminar borrar excluir apagar remover elimina rimuovi "
       "verwijder verwijderen",
       "*删除* *刪除* *削除* *삭제* Удалить* Usuń*"},
  }};
  return kRules;
}

std::string_view GateOfForeignLabel(std::string_view label) {
  const Words words = SplitWords(label);
  for (const GateRule& rule : GateRules()) {
    if (!FindWord(words, rule.foreign_words).empty() || rule.foreign_text.Has(label))
      return rule.name;
  }
  return {};
}

}  // namespace toolsweep
